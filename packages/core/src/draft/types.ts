import type { Mountable } from '../definition/binding.js'
import type {
  ConfirmedChanges,
  Guards,
  Handler,
  Lifetime,
  ToolIdentity,
} from '../definition/tool.js'
import type { FieldChange } from '../ledger/Ledger.js'
import type { InputOf, OutputOf, Schema } from '../schema/types.js'
import type { Failure, Issue, MaybePromise, Store } from '../shared/types.js'

/** `authorize` gets the values that would be written, before the schema's defaults and transforms. */
export interface PrepareOptions<Values = Record<string, unknown>>
  extends ToolIdentity, Omit<Guards<Partial<Values>>, 'timeoutMs'> {}

/**
 * What a model reports.
 *
 * - `change`: a value may have changed, by anyone's hand. Too many reports do no harm.
 * - `load`: the app has loaded, fetched again or reset the form, so what it now holds is nobody's
 *   edit, except for the fields that `edited` still names. Never report it for what `set` did.
 * - `submit`: the library has begun a submit of its own. Report it at the start, whatever comes of
 *   it: the draft asks `validate` whether it is accepted, and knows if it calls `commit()`.
 */
export type ModelEvent = 'change' | 'load' | 'submit'

/** The app's own form state, for a draft to read and write. */
export interface DraftModel<Values = Record<string, unknown>> {
  get(): Values
  /**
   * Replaces each field in `patch` whole, with the effects of a person's edit: the library's change
   * callbacks, dependent fields and validity. A field that was cleared is `undefined`. A field that
   * has not taken its value after the render, as one that the patch revealed, is set once more.
   */
  set(patch: Partial<Values>): unknown
  /**
   * What the library's own validation finds. It must show nothing. The form may be reset or
   * unmounted right after the call, so read the values before the first `await`.
   */
  validate?(): MaybePromise<readonly Issue[]>
  /** Shows the form's errors as a submit would. It runs when the person's `commit()` is invalid. */
  showErrors?(): unknown
  /**
   * The top-level fields that the library counts as changed since it loaded them, by the person or
   * by `set`. A change to any other field is taken for a load, so leave out a default that the
   * library filled in, and name the field if in doubt.
   */
  edited?(): readonly string[]
  /**
   * Reports what happens to the form, and must cause no render. It is called once for each mount
   * and record, on the model of that render. Returns the function that ends the reports.
   */
  subscribe?(report: (event?: ModelEvent) => void): () => void
  /**
   * The input at a dotted path, or an element around it, by which the draft tells that the field is
   * disabled, read-only or being typed in. Default: the control with that `name`.
   */
  inputOf?(path: string): Element | null | undefined
}

type KeyOf<Values> = Values extends unknown ? keyof Values & string : never

/** The name of a field of the schema `S`. */
export type FieldOf<S> = KeyOf<InputOf<S>>

/** A form's state is looser than its schema, since it holds what is not valid yet. */
type ModelOf<S> = Omit<DraftModel<object>, 'set'> & { set(patch: Partial<InputOf<S>>): unknown }

/** Its `set` has no signature, so that one written in place gets its type from `ModelOf`. */
type AnyModel = Omit<DraftModel<object>, 'set'> & { set: CallableFunction }

/** One option of a relation or a select. */
export interface Choice {
  id: string | number
  label: string
  /** What the form holds for it, if that is not the id. */
  value?: unknown
}

/** A field's options, or the app's search among them, which finds by words or by id. */
export type ChoiceSource =
  | readonly Choice[]
  | ((words: string, context: { signal: AbortSignal }) => MaybePromise<readonly Choice[]>)

/** The name of a field, or the path of one inside it. */
export type PathOf<S> = FieldOf<S> | `${FieldOf<S>}.${string}`

export interface CommitHandlers<Parsed, Result>
  extends Guards<Parsed>, ConfirmedChanges<Parsed>, Handler<Parsed, Result> {}

/** `S` is the type of the schema, `Result` what the commit's `execute` returns. */
export interface DraftOptions<S = unknown, Result = unknown> extends Lifetime {
  schema: S
  /** The app's own form, which then holds the values. Prepare takes a patch to it. */
  model?: NoInfer<ModelOf<S>> | AnyModel
  /**
   * The fields that the agent may see and set. Default: all of the schema's but its secrets.
   * A secret inside one of them is shown only if its path is here too, as in `address.pin`.
   */
  fields?: readonly NoInfer<PathOf<S>>[]
  /** The relations and selects that the agent sets by id or by label. */
  choices?: NoInfer<{ [Path in PathOf<S>]?: ChoiceSource }>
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
  /** The agent's changes that the person has neither edited nor saved. */
  changes: readonly FieldChange[]
  /** The person has changed the values since the agent last did, and has not saved them. */
  editedByPerson: boolean
  /** The values of a send that may have taken effect, until it succeeds or `discard` is called. */
  unresolved: Readonly<Partial<Values>> | undefined
}

/** A commit that had nothing to save is a success with no value. */
export type CommitOutcome<Value = unknown> =
  | { ok: true; value: Value; status?: undefined }
  | { ok: true; value?: undefined; status: 'already_saved' }
  | Failure

/** What `useDraft` gives the app's own form. */
export interface DraftHandle<S = unknown, Result = unknown> extends DraftState<InputOf<S>> {
  /** Merges the person's change into the draft, or starts one. */
  edit: (patch: Partial<InputOf<S>>) => void
  /** Puts back what a field, or every field, held before the agent wrote. It is the person's edit. */
  revert: (field?: string) => void
  discard: () => void
  /** The person's own button: the agent's code path with no dialog. It never rejects. */
  commit: () => Promise<CommitOutcome<Awaited<Result>>>
}

/** What a binding builds `useDraft` on. */
export interface DraftController
  extends
    Mountable<DraftOptions<Schema>>,
    Pick<DraftHandle, 'edit' | 'revert' | 'discard' | 'commit'> {
  readonly store: Store<DraftState>
}
