import type { Choice, ChoiceSource, DraftOptions, RateLimit, Tool } from '@toolmount/core'
import type {
  CommitHandlers,
  EffectOptions,
  Guards,
  Handlers,
  InputOf,
  Lifetime,
  OutputOf,
  PathOf,
  PrepareOptions,
  ResultOf,
  ToolIdentity,
} from '@toolmount/core/binding'
import type { ComponentPublicInstance, MaybeRefOrGetter, Ref } from 'vue'

/** What a template ref holds. A component stands for its root element. */
export type MaybeElement = Element | Pick<ComponentPublicInstance, '$el'> | null | undefined

/** Each option may be a value, a ref or a getter. */
export type MaybeRefs<T> = {
  [K in keyof T]: MaybeRefOrGetter<K extends 'element' ? MaybeElement | T[K] : T[K]>
}

type Limits = MaybeRefs<{ rateLimit?: RateLimit; timeoutMs?: number; maxResultChars?: number }>

/** A getter needs no case of its own, as the core takes a function that returns a schema. */
type Unwrapped<S> = S extends Ref<infer Schema> ? Schema : S

/** A tool whose options may be refs or getters. */
export type ReactiveTool<I = unknown, O = unknown, V = unknown> = MaybeRefs<
  ToolIdentity & Lifetime & Pick<Tool, 'navigates'>
> &
  Limits & { inputSchema?: I; outputSchema?: O } & Pick<
    Guards<OutputOf<Unwrapped<I>>>,
    'authorize'
  > &
  Handlers<OutputOf<Unwrapped<I>>, ResultOf<Unwrapped<O>>, V> &
  EffectOptions<OutputOf<Unwrapped<I>>>

/** A draft whose options may be refs or getters. */
export interface ReactiveDraft<S = unknown, Result = unknown> extends MaybeRefs<Lifetime> {
  schema: DraftOptions<S>['schema']
  /** The app's own form: a model, a reactive object or a ref. */
  model?: DraftOptions<Unwrapped<S>>['model'] | (object & { get?: never }) | Ref<object | undefined>
  fields?: MaybeRefOrGetter<readonly NoInfer<PathOf<Unwrapped<S>>>[] | undefined>
  choices?: MaybeRefOrGetter<
    | NoInfer<{
        [Path in PathOf<Unwrapped<S>>]?: ChoiceSource | Readonly<Ref<readonly Choice[] | undefined>>
      }>
    | undefined
  >
  blocksNavigation?: MaybeRefOrGetter<boolean | undefined>
  prepare: MaybeRefs<Omit<PrepareOptions, 'authorize'>> &
    Pick<PrepareOptions<NoInfer<InputOf<Unwrapped<S>>>>, 'authorize'>
  commit?: MaybeRefs<ToolIdentity> &
    Limits &
    Omit<CommitHandlers<OutputOf<Unwrapped<S>>, Result>, keyof Limits>
}

export type { Unwrapped }
