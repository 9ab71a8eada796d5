import type { DraftModel } from '@toolmount/core'

/** What is used of the result of Ant Design's `Form.useForm`. */
interface AntForm {
  getFieldsValue(all: true): object
  setFieldValue(name: never, value: never): void
  isFieldsTouched(names: never[]): boolean
  validateFields(options: { validateOnly: true }): Promise<unknown>
}

interface Refusal {
  errorFields?: { name: (string | number)[]; errors: string[] }[]
}

/** Makes a draft's `model` of an Ant Design form. */
export function fromAntForm(form: AntForm): DraftModel<object> {
  const get = (): object => form.getFieldsValue(true)
  return {
    get,
    set(patch) {
      // `setFieldsValue` would merge nested objects.
      for (const [name, value] of Object.entries(patch)) {
        form.setFieldValue(name as never, value as never)
      }
    },
    async validate() {
      try {
        await form.validateFields({ validateOnly: true })
        return []
      } catch (thrown) {
        const { errorFields } = thrown as Refusal
        if (!errorFields) throw thrown
        return errorFields.flatMap(({ name, errors }) =>
          errors.map((message) => ({ path: name.join('.'), message })),
        )
      }
    },
    edited: () => Object.keys(get()).filter((name) => form.isFieldsTouched([name as never])),
  }
}
