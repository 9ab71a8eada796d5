import type { DraftModel, Issue } from '@toolmount/core'
import { changedFields } from '@toolmount/core/binding'
import { nextTick, toValue, watch, type MaybeRefOrGetter } from 'vue'
import { toModel } from './toModel.js'

/** A mounted `ElFormItem` that has a `prop`. */
interface Item {
  $el?: Element
  propString: string
  fieldValue: unknown
  error?: string
  validateState: string
  validateMessage: string
  validate(trigger: string): Promise<unknown>
}

/** What is used of an `ElForm`. */
interface ElementForm {
  fields: readonly object[]
  validate: (callback?: never) => Promise<unknown>
}

/** The library shows what it finds, so the item is put back as it was before that is drawn. */
async function validateQuietly(item: Item, isSubmitting: () => boolean): Promise<Issue[]> {
  const { validateState, validateMessage, propString: path } = item
  const isRefused = await item.validate('').then(
    () => false,
    () => true,
  )
  const issues = isRefused ? [{ path, message: item.validateMessage }] : []
  const isOutdated = !isRefused && validateState === 'error' && !item.error
  // Another validation that is under way means to show its result.
  if (validateState !== 'validating' && !isSubmitting() && !isOutdated) {
    Object.assign(item, { validateState, validateMessage })
  }
  return issues
}

/** Makes a draft's `model` of an Element Plus form, and the state that is its `model`. */
export function fromElementForm<Values extends object>(
  form: MaybeRefOrGetter<ElementForm | null | undefined>,
  values: MaybeRefOrGetter<Values>,
): DraftModel<Values> {
  const state = toModel(values)
  let submits = 0
  // A form in a dialog is not there until that opens.
  const items = (): Item[] => [...(toValue(form)?.fields ?? [])] as Item[]
  const show = (all: Item[], trigger: string): Promise<unknown> =>
    Promise.allSettled(all.map((item) => item.validate(trigger)))
  return {
    get: () => state.get() as Values,
    async set(patch) {
      const before = new Map(items().map((item) => [item, item.fieldValue]))
      state.set(patch)
      await nextTick()
      const changed = items().filter(
        (item) => before.has(item) && changedFields([before.get(item)], [item.fieldValue]).length,
      )
      await show(changed, 'change')
      await show(changed, 'blur')
    },
    async validate() {
      const runs = items().map((item) => validateQuietly(item, () => submits > 0))
      return (await Promise.all(runs)).flat()
    },
    showErrors: () => show(items(), ''),
    // The library's submit is a call of `validate`, of which no event tells.
    subscribe: (report) =>
      watch(
        () => toValue(form),
        (instance, _, onCleanup) => {
          if (!instance) return
          const { validate } = instance
          instance.validate = (callback) => {
            submits++
            report('submit')
            return validate(callback).finally(() => submits--)
          }
          onCleanup(() => (instance.validate = validate))
        },
        { immediate: true },
      ),
    inputOf: (path) => items().find(({ propString }) => propString === path)?.$el,
  }
}
