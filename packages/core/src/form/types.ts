import type { Mountable } from '../definition/binding.js'
import type {
  ConfirmedChanges,
  ExecuteContext,
  Guards,
  Lifetime,
  ToolIdentity,
} from '../definition/tool.js'
import type { FieldChange } from '../ledger/Ledger.js'
import type { Store } from '../shared/types.js'
import type { FormValues } from './fields.js'

export type { FormValues }

export interface SubmitContext extends ExecuteContext {
  /** An agent's call is waiting for this submit's result. */
  agentInvoked: boolean
}

export interface FormSettings extends Lifetime, Pick<ToolIdentity, 'name' | 'description'> {
  /** An agent's call also submits the form. Default: the person does. */
  autoSubmit?: boolean
  /** `false` lets the navigation tool leave while the person has an unsent edit here. */
  blocksNavigation?: boolean
}

export interface SubmitHandler<Values> {
  /** Serves people and agents. Without it, the form's own handling runs. */
  onSubmit?(values: Values, context: SubmitContext): unknown
}

/** What only the default mode can offer, since the browser owns a declarative call. */
export type FormToolOptions<Values> = Omit<ToolIdentity, keyof FormSettings> &
  Guards<Values> &
  Partial<ConfirmedChanges<Values>>

export type DeclarativeMode = { declarative: boolean } & {
  [Option in keyof FormToolOptions<unknown>]?: never
}

export type ToolFormOptions<Values = FormValues> = FormSettings &
  SubmitHandler<Values> &
  (({ declarative?: false } & FormToolOptions<Values>) | DeclarativeMode)

/** The options as the core sees them, whatever the mode. */
export interface AnyFormOptions
  extends FormSettings, SubmitHandler<FormValues>, FormToolOptions<FormValues> {
  declarative?: boolean
}

/** WebMCP's attributes for a `<form>`. */
export interface ToolFormAttributes {
  toolname?: string
  tooldescription?: string
  /** `""` or nothing: React drops `true`, and Vue renders `false` as text, which turns it on. */
  toolautosubmit?: ''
}

/** WebMCP's attribute for a control or a `<fieldset>`. */
export interface ToolParamAttributes {
  toolparamdescription?: string
}

/** It holds no `ref` and no `onSubmit`, so the app keeps its own. */
export interface ToolFormProps extends ToolFormAttributes {
  'data-tool-form'?: string
  'data-tool-active'?: ''
  onSubmitCapture: (event: Pick<Event, 'target' | 'currentTarget'>) => void
}

export interface ToolFormHandle {
  /** Spread these on the `<form>`. */
  props: ToolFormProps
  /** An agent is filling or submitting the form, or has filled it and waits for the person. */
  active: boolean
  /** The agent's changes that the person has neither edited nor submitted. */
  changes: readonly FieldChange[]
  /** Puts back what a field, or every field, held before the agent wrote. It is the person's edit. */
  revert: (field?: string) => void
}

export interface FormState {
  /** Marks the element. A server leaves it out, as its own would differ from the browser's. */
  id?: string
  active: boolean
  changes: readonly FieldChange[]
  /** Whether the scopes and routes around a declarative form are open, once that is known. */
  open?: boolean
}

/** What a binding builds `useToolForm` on. */
export interface FormController extends Mountable<AnyFormOptions> {
  readonly store: Store<FormState>
  /** What a render shows. It changes nothing, so it may be given options not yet committed. */
  toHandle(options: AnyFormOptions, state: FormState): ToolFormHandle
}
