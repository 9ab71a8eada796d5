import type { DraftModel } from '@toolmount/core'
import { changedFields } from '@toolmount/core/binding'

/** What is used of the result of vee-validate's `useForm`. */
interface VeeForm<Values> {
  values: Values
  meta: { value: { initialValues?: object } }
  setFieldValue(field: never, value: never): void
  validate(options: { mode: 'silent' }): Promise<{ errors: Partial<Record<string, string>> }>
}

/** Makes a draft's `model` of a vee-validate form. */
export function fromVeeValidate<Values extends object>(form: VeeForm<Values>): DraftModel<Values> {
  return {
    get: () => form.values,
    set(patch) {
      // `setValues` would merge lists and nested objects.
      for (const [field, value] of Object.entries(patch)) {
        form.setFieldValue(field as never, value as never)
      }
    },
    async validate() {
      const { errors } = await form.validate({ mode: 'silent' })
      return Object.entries(errors).flatMap(([path, message]) => (message ? { path, message } : []))
    },
    // `isFieldDirty` misses fields with no input, and matches any name with the same beginning.
    edited: () => changedFields(form.meta.value.initialValues, form.values),
  }
}
