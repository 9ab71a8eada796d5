import type { FormValues, ToolFormHandle } from '@toolmount/core'
import {
  createToolForm,
  type AnyFormOptions,
  type DeclarativeMode,
  type FormSettings,
  type FormToolOptions,
  type SubmitHandler,
} from '@toolmount/core/binding'
import { computed, onUpdated, reactive, shallowRef, type MaybeRefOrGetter } from 'vue'
import { owningComponent } from './owner.js'
import type { MaybeRefs } from './types.js'
import { useMounted } from './useMounted.js'
import { useStore } from './useStore.js'

type Callbacks<Values> = Pick<FormToolOptions<Values>, 'authorize' | 'confirm'>

/** A form whose options may be refs or getters. */
export type ReactiveToolForm<Values = FormValues> = MaybeRefs<FormSettings> &
  SubmitHandler<Values> &
  (
    | ({ declarative?: false } & Callbacks<Values> &
        MaybeRefs<Omit<FormToolOptions<Values>, keyof Callbacks<Values>>>)
    | (MaybeRefs<Pick<DeclarativeMode, 'declarative'>> & Omit<DeclarativeMode, 'declarative'>)
  )

/** Offers a form as a tool. Bind the result's `props` to the `<form>`. */
export function useToolForm<Values = FormValues>(
  options: MaybeRefOrGetter<ReactiveToolForm<Values>>,
): Readonly<ToolFormHandle> {
  const plain = shallowRef<AnyFormOptions>()
  const { form } = useMounted((owner) => {
    const form = createToolForm(owner)
    return {
      form,
      update: (latest: AnyFormOptions) => form.update((plain.value = latest)),
      mount: () => form.mount(),
      unmount: () => form.unmount(),
    }
  }, options)
  // The core cannot see a render inside a shadow root until it has found the form there.
  if (owningComponent()) onUpdated(() => form.update(plain.value!))
  const state = useStore(() => form.store)
  const handle = computed(() => form.toHandle(plain.value!, state.value))
  return reactive({
    props: computed(() => handle.value.props),
    active: computed(() => handle.value.active),
    changes: computed(() => handle.value.changes),
    revert: (field?: string) => handle.value.revert(field),
  })
}
