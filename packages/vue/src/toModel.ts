import type { DraftModel } from '@toolmount/core'
import { isReactive, isReadonly, isRef, toValue } from 'vue'

const isModel = (value: Partial<DraftModel> | undefined): value is DraftModel =>
  typeof value?.get === 'function' && typeof value.set === 'function'

/** Makes a model of a reactive object or a ref. It follows a ref or getter to the latest one. */
export function toModel(source: unknown): DraftModel {
  const state: DraftModel = {
    get: () => toValue(source) as Record<string, unknown>,
    set(patch) {
      const values = state.get()
      // A shallow ref, or a writable computed, notices only a new object.
      const needsNewObject = isRef(source) && (!isReactive(values) || isReadonly(values))
      if (needsNewObject) source.value = { ...values, ...patch }
      else Object.assign(values, patch)
    },
  }
  const current = (): DraftModel => {
    const value = toValue(source) as Partial<DraftModel> | undefined
    return isModel(value) ? value : state
  }
  return {
    get: () => current().get(),
    set: (patch) => current().set(patch),
    validate: () => current().validate?.() ?? [],
    get edited() {
      const model = current()
      return model.edited?.bind(model)
    },
  }
}
