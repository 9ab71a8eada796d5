import type { DraftModel, Issue } from '@toolmount/core'
import { toValue, type MaybeRefOrGetter } from 'vue'
import { toModel } from './toModel.js'

/** A mounted input. Its `id` is its `name`, if it has one. */
interface Item {
  id: string | number
  isValid: boolean | null
  validate(isSilent?: boolean): Promise<string[]>
}

/** What is used of a `VForm`. */
interface VuetifyForm {
  items: readonly Item[]
  validate(): Promise<unknown>
}

/** Makes a draft's `model` of a Vuetify form, and the state that its inputs are bound to. */
export function fromVuetifyForm<Values extends object>(
  form: MaybeRefOrGetter<VuetifyForm | null | undefined>,
  values: MaybeRefOrGetter<Values>,
): DraftModel<Values> {
  const state = toModel(values)

  async function validateQuietly(item: Item): Promise<Issue[]> {
    const name = String(item.id)
    const path = name.split(/[.[]/)[0]! in state.get() ? name : ''
    // A silent run would hide an error that is on screen.
    const messages = await item.validate(item.isValid !== false)
    return messages.map((message) => ({ path, message: message || 'This value is not allowed.' }))
  }

  return {
    get: () => state.get() as Values,
    set: (patch) => state.set(patch),
    validate: async () =>
      (await Promise.all(toValue(form)?.items.map(validateQuietly) ?? [])).flat(),
    showErrors: () => toValue(form)?.validate(),
  }
}
