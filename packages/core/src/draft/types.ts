import type { Mountable } from '../definition/binding.js'
import type { Confirmed, Guards, Handler, Lifetime, ToolIdentity } from '../definition/tool.js'
import type { InputOf, OutputOf, Schema } from '../schema/types.js'
import type { Store } from '../shared/Store.js'
import type { Issue, MaybePromise, Outcome } from '../shared/types.js'

/** `authorize` gets the values that would be written, before the schema's defaults and transforms. */
export interface PrepareOptions<Values = Record<string, unknown>>
  extends ToolIdentity, Omit<Guards<Partial<Values>>, 'timeoutMs'> {}

/** The app's own form state, for a draft to read and write. */
export interface DraftModel<Values = Record<string, unknown>> {
  get(): Values
  /** Replaces each field in `patch` whole. A field that was cleared is `undefined`. */
  set(patch: Partial<Values>): unknown
  /** What the app's own rules find. It must show nothing. */
  validate?(): MaybePromise<readonly Issue[]>
  /** The fields that differ from the record as it was loaded. */
  edited?(): readonly string[]
}

type KeyOf<Values> = Values extends unknown ? keyof Values & string : never

/** The name of a field of the schema `S`. */
export type FieldOf<S> = KeyOf<InputOf<S>>

/** A form's state is looser than its schema, since it holds what is not valid yet. */
type ModelOf<S> = Omit<DraftModel<object>, 'set'> & { set(patch: Partial<InputOf<S>>): unknown }

export interface CommitHandlers<Parsed, Result>
  extends Guards<Parsed>, Confirmed<Parsed>, Handler<Parsed, Result> {}

/** `S` is the type of the schema, `Result` what the commit's `execute` returns. */
export interface DraftOptions<S = unknown, Result = unknown> extends Lifetime {
  schema: S
  /** The app's own form, which then holds the values. Prepare takes a patch to it. */
  model?: NoInfer<ModelOf<S>> | DraftModel<object>
  /**
   * The fields that the agent may see and set. Default: all of the schema's but its secrets.
   * A secret inside one of them is shown only if its path is here too, as in `address.pin`.
   */
  fields?: readonly NoInfer<FieldOf<S> | `${FieldOf<S>}.${string}`>[]
  /** The navigation tool stays while this holds the person's unsent edit. Default: `true`. */
  blocksNavigation?: boolean
  /** The tool with which the agent fills the draft. */
  prepare: PrepareOptions<NoInfer<InputOf<S>>>
  /** The tool that sends it. Without it, the person submits. */
  commit?: ToolIdentity & CommitHandlers<OutputOf<S>, Result>
}

export interface DraftState<Values = Record<string, unknown>> {
  /** The schema's input side, or undefined while there is no draft. A model keeps its own. */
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
