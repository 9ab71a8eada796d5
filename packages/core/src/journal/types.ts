import type { Effect, FailureCode } from '../shared/types.js'

export interface CallEvent {
  type: 'call'
  callId: string
  tool: string
  effect: Effect
  outcome: 'ok' | FailureCode
  durationMs: number
  /** Set when the person committed a draft with the app's own button. */
  byPerson?: true
  /** Only with `recordValues`: the arguments as they were sent. */
  input?: unknown
  /** Only with `recordValues`: what the caller got. */
  result?: unknown
  /** The paths of the arguments that were repaired. */
  repairs?: string[]
  /** What the handler threw. Only `onEvent` gets it; it is never kept or saved. */
  cause?: unknown
}

export interface RegistrationEvent {
  type: 'registration'
  tool: string
  action: 'listed' | 'removed'
}

export interface ToolErrorEvent {
  type: 'error'
  tool: string
  error: string
}

export interface ConfirmationEvent {
  type: 'confirmation'
  callId: string
  tool: string
  action: 'requested' | 'approved' | 'declined' | 'withdrawn'
}

export interface DraftEvent {
  type: 'draft'
  tool: string
  draftId: string
  /** `edited` is sent for the person's first edit since the agent last saw the draft. */
  action: 'prepared' | 'edited' | 'committed' | 'abandoned'
}

export type JournalEntry =
  CallEvent | RegistrationEvent | ToolErrorEvent | ConfirmationEvent | DraftEvent

/** `at` is the time in milliseconds since the epoch. */
export type JournalEvent = JournalEntry & { at: number }
