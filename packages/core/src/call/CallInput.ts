import type { RequestChange } from '../definition/tool.js'
import type { FailureDetails } from '../shared/types.js'

/** What the call would do, as far as the flow has found out. It decides what is a retry. */
export interface Intent {
  /** The values in each of their spellings. */
  values?: unknown[]
  /** A tool form's values without its hidden inputs. */
  visible?: unknown
  /** The confirmation's text. */
  text?: string
  /** For a record's editor: a hash of what the record holds, now and after each save under way. */
  bases?: string[]
}

/** What the rest of the flow may know of the attempt that a call starts or joins. */
export interface AttemptView {
  /** It may have taken effect, and nobody knows. */
  readonly isUnresolved: boolean
  /** A caller has been told of its success. */
  readonly isDone: boolean
  subscribe(listener: () => void): () => void
}

/** A call's input once it has been read, and a draft's or form's part in the later steps. */
export interface CallInput {
  /** The schema's input side: what was sent, after repair. */
  sent: Record<string, unknown>
  /** What `authorize`, `confirm` and `execute` receive. */
  value: unknown
  /** What makes another call a retry of this one, in place of those two. It also gives a key. */
  identity?: Intent
  /** What a draft or form would change in its record. It is no part of what makes a retry. */
  changes?: readonly RequestChange[]
  /** For input that goes on the page, once authorised, before anyone is asked about it. */
  staging?: {
    /** Resolves with what the page made of it, which the call goes on with. */
    apply(): Promise<CallInput>
    /** Runs before the answer if the handler never started. */
    undo(): Promise<void>
  }
  /** What to tell an agent that has yet to see this record. */
  describeRecord?(): FailureDetails
  /** What the page holds now that is no part of what was sent, such as a form's other fields. */
  readPage?(): unknown
  /** Throws if the input is out of date. It runs with nothing between it and `execute`. */
  assertCurrent?(): void
  /** Whether a part of the work, which has a key of its own, may have taken effect already. */
  isInDoubt?(): boolean
  /** Throws if the handler may not start anew. A call that joins a run does not ask. */
  assertMayStart?(): void
  /** Runs when the call starts the handler or joins its run. A throw fails the call. */
  onStart?(attempt?: AttemptView): void
  /** Takes the place of the tool's `execute`, for work that depends on what was read. */
  execute?: () => unknown
  /** Takes out of the handler's checked value what an agent may not see. */
  toAnswer?(value: unknown): unknown
  /** Runs on success, before the wait for the page. */
  onSuccess?(): void
}
