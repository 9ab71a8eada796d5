import type { Call } from '../call/Call.js'
import type { CallInput } from '../call/CallInput.js'
import type { DraftEvent } from '../journal/types.js'
import type { Schema } from '../schema/types.js'
import type { ToolError } from '../shared/ToolError.js'
import type { Issue, MaybePromise } from '../shared/types.js'
import type { DraftOptions } from './types.js'

export type Values = Record<string, unknown>

/** What a source, or the agent's half, may ask of its draft. */
export interface DraftLink {
  /** The id of the draft that is open. */
  id(): string | undefined
  /** Starts a draft unless one is open. */
  open(): void
  /** Gives the draft a new id, since an agent has prepared it. */
  renew(): void
  /** A commit of the draft with this id has succeeded. */
  wasSent(id: string): boolean
  /** Records what has happened to the open draft. */
  note(action: DraftEvent['action']): void
  /** Those of the latest render. */
  options(): DraftOptions<Schema>
  source(): DraftSource
  /** Reads the values for a commit. `showIssues` gives those that the caller may know of. */
  readValues(call: Call, showIssues: (all: Issue[]) => Issue[]): Promise<CallInput>
  /** The failure for a call that is about other values, with the current ones. */
  stale(reason: string): ToolError
}

/** The values at one moment. */
export interface Reading {
  values: Values
  /** The same for two readings between which nothing has changed. */
  version: unknown
}

/** An agent's prepare, read and found valid. */
export interface Preparation {
  sent: Values
  /** Throws `conflict` if it would overwrite an edit that the agent has not seen. */
  assertSeen(): void
  /** Writes the values, and gives this source's part of the answer. */
  write(): MaybePromise<{ draft?: Values; issues?: Issue[]; ignored?: string[] }>
}

/** Where a draft's values live: in its own store, or in the app's model. */
export interface DraftSource {
  hasUnsentEdit(): boolean
  edit(patch: Values): void
  readPrepare(call: Call, schema: Schema): Promise<Preparation>
  read(): Reading
  /** Why these values cannot be committed at all, if so. */
  whyUnavailable(reading: Reading): string | undefined
  /** What the app's own rules find. */
  validate?(): Promise<Issue[]>
  /** The values as far as the agent may see them. */
  visibleValues(): Values | undefined
  visibleIssues(issues: Issue[]): Issue[]
  /**
   * A commit starts. The returned function takes its success, and says whether the person's later
   * typing is left over as a new draft.
   */
  startSending(reading: Reading, call: Call): () => { hasLeftovers: boolean }
  /** The draft has ended. */
  clear(): void
}
