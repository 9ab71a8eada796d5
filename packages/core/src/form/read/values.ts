import { isDisabled } from './controls.js'
import { readFields, valueOf, type Field } from './fields.js'

/** A form's values by control name. */
export type FormValues = Record<string, unknown>

export const valuesOf = (fields: Map<string, Field>): FormValues =>
  Object.fromEntries([...fields].map(([name, field]) => [name, valueOf(field)]))

/** All that a submit would send, typed as in the schema. It is for the app, never for the agent. */
export function submittedValues(form: HTMLFormElement, submitter?: HTMLElement | null): FormValues {
  const data = new FormData(form, submitter)
  const values = new Map<string, unknown>()
  for (const name of data.keys()) {
    const all = data.getAll(name)
    values.set(name, all.length > 1 ? all : all[0])
  }
  for (const [name, field] of readFields(form, (control) => !isDisabled(control))) {
    values.set(name, valueOf(field))
  }
  return Object.fromEntries([...values].filter(([, value]) => value !== undefined))
}
