import type { DraftModel } from '@toolmount/core'
import { effectScope, isReactive, isReadonly, isRef, toValue, watch } from 'vue'

const isModel = (value: Partial<DraftModel> | undefined): value is DraftModel =>
  typeof value?.get === 'function' && typeof value.set === 'function'

/** The reactive state that a model reads is watched, so it needs no `subscribe` for changes. */
function follow(model: DraftModel, report: () => void): () => void {
  function read(): unknown {
    try {
      return model.get()
    } catch {
      // It may throw while its record loads.
      return undefined
    }
  }
  const stop = watch(read, () => report(), { deep: true })
  const unsubscribe = model.subscribe?.(report)
  return () => {
    stop()
    unsubscribe?.()
  }
}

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
    showErrors: () => current().showErrors?.(),
    inputOf: (path) => current().inputOf?.(path),
    get edited() {
      const model = current()
      return model.edited?.bind(model)
    },
    subscribe(report) {
      const scope = effectScope(true)
      scope.run(() =>
        watch(current, (model, _, onCleanup) => onCleanup(follow(model, report)), {
          immediate: true,
        }),
      )
      return () => scope.stop()
    },
  }
}
