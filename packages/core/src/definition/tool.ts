import type { InputOf, JsonSchema, OutputOf, Schema } from '../schema/types.js'
import type { Effect, MaybePromise } from '../shared/types.js'

/** A path such as `/tickets/:id` or `/admin/*`, or a list of them. */
export type Route = string | readonly string[]

export interface RateLimit {
  calls: number
  perMs: number
}

export interface ToolAnnotations {
  readOnlyHint?: boolean
  untrustedContentHint?: boolean
  consequentialHint?: boolean
  debugging?: boolean
}

/** A ref to an element, or the element itself. `null` counts as not displayed. */
export type ElementRef = { readonly current: Element | null } | Element | null

/** When something exists for the agent. */
export interface Presence {
  /** It exists only while this is true. Left out, it is on; given as `undefined`, it is off. */
  enabled?: boolean
  /** It exists only while the location matches. */
  route?: Route
  /** It is listed only while this element is displayed. Being hidden ends no call or draft. */
  element?: ElementRef
}

/** The type of a `resetKey`. */
export type ResetKey = string | number | bigint | boolean | null

/** When something exists for the agent, and what it is about. */
export interface Lifetime extends Presence {
  /** Names the record or account. A change ends pending calls, and drops drafts. */
  resetKey?: ResetKey
}

export interface ToolIdentity {
  /** 1 to 128 letters, digits, `_`, `.` or `-`. */
  name: string
  title?: string
  description: string
  annotations?: ToolAnnotations
  /** Exact secure origins, besides the page's own, that may use the tool. */
  exposedTo?: readonly string[]
}

interface Navigation {
  /** It opens another record or closes a dialog, so it is refused over the person's unsent edit. */
  navigates?: boolean
}

/** A tool as the agent is shown it. */
export interface ToolDescriptor extends ToolIdentity {
  inputSchema: JsonSchema
  outputSchema?: JsonSchema
}

export interface Guards<Input> {
  /** `true` allows the call; `false` or a reason refuses it. Runs again after a confirmation. */
  authorize?(input: Input): MaybePromise<boolean | string>
  rateLimit?: RateLimit
  /** How long `execute` and `result` may take. Default: 30 000. */
  timeoutMs?: number
  /** The longest answer that an agent gets, in characters. Default: 100 000. */
  maxResultChars?: number
}

type Detail = string | number | boolean | null

/** What the person is asked to approve. */
export interface Confirmation {
  title: string
  /** Must identify the target: the object, the amount, the recipient. */
  details?: Record<string, Detail | readonly Detail[] | ReadonlySet<Detail> | undefined>
  /** Any JSON, for the app's own dialog. A change in it is `stale`, like one in the text. */
  data?: unknown
  confirmLabel?: string
  /** Runs after approval. Its value is `execute`'s `proof`. `false`, `null` or a rejection declines. */
  verify?(context: { signal: AbortSignal }): unknown
}

export interface Confirmed<Input> {
  /** Describes the call to the person. It is evaluated again just before `execute`. */
  confirm(input: Input): MaybePromise<string | Confirmation>
}

/** A field that differs from the record, as text. One that the agent may not see has no values. */
export interface RequestChange {
  field: string
  label: string
  from?: string
  to?: string
}

/** A draft or a form also knows what its commit would change. */
export interface ConfirmedChanges<Values> {
  /** Describes the commit to the person. It is evaluated again just before it runs. */
  confirm(
    values: Values,
    context: { changes: readonly RequestChange[] },
  ): MaybePromise<string | Confirmation>
}

export interface ConfirmRequest {
  callId: string
  tool: string
  title: string
  details?: Record<string, string>
  /** For a draft or a form: each field that differs from the loaded or last saved record. */
  changes?: readonly RequestChange[]
  /** For any other commit: what the agent sent. */
  input?: Record<string, unknown>
  /** A copy of the confirmation's `data`. */
  data?: unknown
  confirmLabel?: string
  /** An earlier attempt at this same action may have taken effect. */
  retry?: true
}

/** Shows a request and resolves `true` if the person approves. `signal` withdraws the request. */
export type Confirmer = (
  request: ConfirmRequest,
  context: { signal: AbortSignal },
) => MaybePromise<boolean>

export interface ExecuteContext {
  /** Aborts on a cancel or a time-out and, unless this is a commit, when the tool leaves. */
  signal: AbortSignal
  /** The matched route parameters, percent-decoded. */
  params: Record<string, string>
  /** The input as the agent sent it, after repair and before the schema's defaults. */
  sent: Record<string, unknown>
  callId: string
  /** The same for each retry of a commit, until a caller has been told of its success. */
  idempotencyKey: string
  /** What the confirmation's `verify` resolved with. */
  proof: unknown
  /** Reports to `useToolStatus`. `fraction` runs from 0 to 1. */
  progress: (message: string, fraction?: number) => void
  /** Resolves with the first truthy value of `read`, which must look at a ref or a store. */
  until: <T>(read: () => T) => Promise<Exclude<T, false | 0 | '' | null | undefined>>
}

export type EffectOptions<Input> =
  | ({ effect: 'commit' } & Confirmed<Input>)
  | ({ effect?: 'read' | 'draft' } & Partial<Confirmed<Input>>)

export interface Handler<Input, Result> {
  execute(input: Input, context: ExecuteContext): MaybePromise<Result>
}

/** `execute` alone, or with a `result` that answers in its place. */
export type Handlers<Input, Result, Value> =
  | (Handler<Input, Result> & { result?: undefined })
  | (Handler<Input, Value> & {
      /** Runs once the page has loaded, from its latest render. `value` is what `execute` returned. */
      result(value: Value, input: Input): MaybePromise<Result>
    })

type Literal = '' | 0 | true | Literal[] | { [key: string]: Literal }

/**
 * What a handler may return. The second half is `never` once `O` is known. Until then it keeps
 * TypeScript from widening `{ status: 'sent' }` to a string, which no enum would accept.
 */
export type ResultOf<O> =
  | { ok: false }
  | NoInfer<O extends Schema ? InputOf<O, unknown> : unknown>
  | ([O] extends [never] ? Literal : never)

/** A tool. `I` and `O` are the types of its schemas, and `V` is what `execute` hands to `result`. */
export type Tool<I = unknown, O = unknown, V = unknown> = ToolIdentity &
  Lifetime &
  Navigation & { inputSchema?: I; outputSchema?: O } & Guards<OutputOf<I>> &
  Handlers<OutputOf<I>, ResultOf<O>, V> &
  EffectOptions<OutputOf<I>>

/** A tool as the core sees it, whatever its schemas. */
export interface AnyTool
  extends ToolIdentity, Lifetime, Navigation, Guards<unknown>, Handler<unknown, unknown> {
  confirm?(
    input: unknown,
    context?: { changes: readonly RequestChange[] },
  ): MaybePromise<string | Confirmation>
  effect?: Effect
  inputSchema?: Schema
  outputSchema?: Schema
  result?(value: unknown, input: unknown): unknown
}

/** A tool of the core's own that many components declare together. */
export interface SharedTool extends AnyTool {
  sharesName: true
}

/** The navigation tool. It is told where to go, so it is about no record. */
export const opensPages = (tool: AnyTool): boolean => 'opensPages' in tool

export const sharesName = (tool: AnyTool): boolean => 'sharesName' in tool

export const effectOf = (tool?: AnyTool): Effect =>
  tool?.annotations?.consequentialHint
    ? 'commit'
    : (tool?.effect ?? (tool?.annotations?.readOnlyHint ? 'read' : 'draft'))

/** Whether an agent's call needs the person's approval. */
export const asksPerson = (tool: AnyTool): boolean => !!tool.confirm || effectOf(tool) === 'commit'

/** The default of `timeoutMs`. */
export const EXECUTE_MS = 30_000
