import type { JournalEvent } from '../journal/types.js'
import type { Schema } from '../schema/types.js'
import type { Effect, MaybePromise, Outcome } from '../shared/types.js'
import type { Confirmer, RateLimit, Tool } from './tool.js'

/** A call, as a registry's hooks are told of it. */
export interface CallInfo {
  tool: string
  effect: Effect
  /** What the tool's own `authorize` and `execute` receive. */
  input: unknown
  /** The person pressed the app's own button. */
  byPerson: boolean
}

export interface RegistryOptions {
  /** Shows confirmations. Default: the built-in dialog. */
  confirm?: Confirmer
  /** How long the person has to answer. Default: 300 000. */
  confirmTimeoutMs?: number
  /** Guards every tool, whenever its own `authorize` would run, and before that. */
  authorize?(call: CallInfo): MaybePromise<boolean | string>
  /**
   * Runs around the start of each handler, for tracing. `execute` starts it, and resolves with the
   * call's outcome. If the hook returns or throws without calling it, the handler starts anyway.
   */
  aroundExecute?(call: CallInfo & { callId: string }, execute: () => Promise<Outcome>): unknown
  /** Keeps the idempotency keys of unfinished commits through a reload. Default: `sessionStorage`. */
  storage?: KeyStorage | false
  /** Receives every journal event. An error here harms no call. */
  onEvent?(event: JournalEvent): unknown
  /** Adds `input` and `result` to call events. Off by default, as they may hold personal data. */
  recordValues?: boolean
  /** The limit for each tool that sets none of its own. */
  rateLimit?: RateLimit
  /** Chooses what the agent reads when a handler throws anything but a `ToolError`. */
  formatError?(thrown: unknown): string
}

export type KeyStorage = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>

export interface Registry {
  /** Declares a tool outside any component, until `signal` aborts or the result is called. */
  register<const I extends Schema, const O extends Schema, V = unknown>(
    tool: Tool<I, O, V>,
    options?: { signal?: AbortSignal },
  ): () => void
}
