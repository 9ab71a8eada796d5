import type { Mountable } from '../definition/binding.js'
import type {
  Confirmed,
  Guards,
  Handler,
  Lifetime,
  RateLimit,
  ToolIdentity,
} from '../definition/tool.js'
import type { InputOf, OutputOf, Schema } from '../schema/types.js'
import type { Store } from '../shared/Store.js'
import type { Issue, Outcome } from '../shared/types.js'

export interface PrepareOptions extends ToolIdentity {
  rateLimit?: RateLimit
}

export interface CommitHandlers<Parsed, Result>
  extends Guards<Parsed>, Confirmed<Parsed>, Handler<Parsed, Result> {}

/** `S` is the type of the schema, `Result` what the commit's `execute` returns. */
export interface DraftOptions<S = unknown, Result = unknown> extends Lifetime {
  schema: S
  /** The tool with which the agent fills the draft. */
  prepare: PrepareOptions
  /** The tool that sends it. It exists only while a draft does. */
  commit: ToolIdentity & CommitHandlers<OutputOf<S>, Result>
}

export interface DraftState<Values = Record<string, unknown>> {
  /** The schema's input side, or undefined while there is no draft. */
  values: Readonly<Partial<Values>> | undefined
  /** What is wrong with the values as they stand. */
  issues: Issue[]
  /** The person has changed the draft since the agent last prepared it. */
  editedByPerson: boolean
  /** The values of a send that may have taken effect, until it succeeds or `discard` is called. */
  unresolved: Readonly<Partial<Values>> | undefined
}

/** What `useDraft` gives the app's own form. */
export interface DraftHandle<S = unknown, Result = unknown> extends DraftState<InputOf<S>> {
  /** Merges the person's change into the draft, or starts one. */
  edit: (patch: Partial<InputOf<S>>) => void
  discard: () => void
  /** The person's own button: the agent's code path with no dialog. It never rejects. */
  commit: () => Promise<Outcome<Awaited<Result>>>
}

/** What a binding builds `useDraft` on. */
export interface DraftController
  extends Mountable<DraftOptions<Schema>>, Pick<DraftHandle, 'edit' | 'discard' | 'commit'> {
  readonly store: Store<DraftState>
}
