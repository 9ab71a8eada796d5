export type MaybePromise<T> = T | PromiseLike<T>

/** `read` changes nothing, `draft` is seen and can be undone, `commit` needs the person's approval. */
export type Effect = 'read' | 'draft' | 'commit'

export interface Issue {
  /** Such as `items.0.quantity`. Empty for the input as a whole. */
  path: string
  message: string
  /** For a draft's `choices`: those that the agent may have meant. */
  candidates?: { id: string | number; label: string }[]
}

export type FailureCode =
  | 'invalid_input'
  | 'invalid_output'
  | 'forbidden'
  | 'rate_limited'
  | 'busy'
  | 'declined'
  | 'expired'
  | 'stale'
  | 'conflict'
  | 'blocked'
  | 'cancelled'
  | 'timeout'
  | 'unavailable'
  | 'pending'
  | 'outcome_unknown'
  | 'partial'
  | 'failed'
  // The app's own codes. The intersection keeps the names above in completions.
  | (string & {})

export interface FailureDetails {
  issues?: Issue[]
  retryAfterMs?: number
  /** With `conflict`: the values as the person left them. */
  draft?: unknown
  draftId?: string
  /** With `pending`: the call, and the tool that tells its outcome. */
  callId?: string
  next?: string
  /** With `blocked`: where the app is, the names of the tools there, and whether it is loading. */
  path?: string
  tools?: string[]
  loading?: true
  /** With `partial`: the ids of the rows that are done, and why each other row is not. */
  done?: (string | number)[]
  failed?: RowFailure[]
}

export interface RowFailure {
  id: string | number
  code: FailureCode
  error: string
}

/** What the agent gets when a call does not succeed. */
export interface Failure extends FailureDetails {
  ok: false
  code: FailureCode
  error: string
}

export type Outcome<Value = unknown> = { ok: true; value: Value } | Failure

export interface ToolProgress {
  message: string
  fraction?: number
}

/** All that a binding needs to show a changing value. The snapshot is stable until it changes. */
export interface Store<State> {
  subscribe: (listener: () => void) => () => void
  getSnapshot: () => State
  /** What server rendering and hydration see. */
  initial: State
}
