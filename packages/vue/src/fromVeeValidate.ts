import type { DraftModel } from '@toolmount/core'
import { changedFields } from '@toolmount/core/binding'
import { watch } from 'vue'

/** What is used of the result of vee-validate's `useForm`. */
interface VeeForm<Values> {
  values: Values
  meta: { value: { initialValues?: object } }
  submitCount: { value: number }
  setFieldValue(field: never, value: never, shouldValidate: boolean): void
  setFieldTouched(field: never, isTouched: boolean): void
  setTouched(isTouched: boolean): void
  validateField(field: never): Promise<unknown>
  validate(options?: { mode: 'silent' }): Promise<{ errors: Partial<Record<string, string>> }>
}

/** What it has besides, for the library's own fields to use. */
interface Internals {
  /** These also have what a field filled in as it mounted. */
  initialValues: { value: object }
  getAllPathStates(): { path: string; value: unknown }[]
  destroyPath(path: string): void
}

const valueAt = (values: object, path: string): unknown =>
  path
    .split(/[.[\]]+/)
    .filter(Boolean)
    .reduce<unknown>((value, key) => (value as Record<string, unknown> | undefined)?.[key], values)

async function write(form: VeeForm<object> & Internals, patch: object): Promise<void> {
  const fields = form.getAllPathStates().map((state) => ({ state, old: state.value }))
  // `setValues` would merge lists and nested objects.
  for (const [name, value] of Object.entries(patch)) {
    form.setFieldValue(name as never, value as never, false)
  }
  const changed = new Set(Object.keys(patch))
  for (const { state, old } of fields) {
    if (!changedFields([old], [state.value]).length) continue
    const row = /^.*\[\d+]/.exec(state.path)?.[0]
    // As `remove` does. Or else the last row's field takes the empty list with it as it unmounts.
    if (row && valueAt(form.values, row) === undefined) form.destroyPath(row)
    else changed.add(state.path)
  }
  for (const path of changed) form.setFieldTouched(path as never, true)
  // A later validation, such as the draft's own, would keep these from showing their errors.
  await Promise.all([...changed].map((path) => form.validateField(path as never)))
}

/** Makes a draft's `model` of a vee-validate form. */
export function fromVeeValidate<Values extends object>(form: VeeForm<Values>): DraftModel<Values> {
  const whole = form as VeeForm<Values> & Internals
  const loaded = (): object | undefined => form.meta.value.initialValues
  return {
    get: () => form.values,
    set: (patch) => write(whole, patch),
    async validate() {
      const { errors } = await form.validate({ mode: 'silent' })
      return Object.entries(errors).flatMap(([path, message]) => (message ? { path, message } : []))
    },
    showErrors() {
      form.setTouched(true)
      return form.validate()
    },
    // `isFieldDirty` misses fields with no input, and matches any name with the same beginning.
    edited() {
      const sinceMount = changedFields(whole.initialValues.value, form.values)
      return changedFields(loaded(), form.values).filter((name) => sinceMount.includes(name))
    },
    subscribe(report) {
      const stops = [
        watch(loaded, () => report('load')),
        // At once, so that the submit's own validation is the later one.
        watch(
          () => form.submitCount.value,
          (count, old) => count > old && report('submit'),
          { flush: 'sync' },
        ),
      ]
      return () => stops.forEach((stop) => stop())
    },
  }
}
