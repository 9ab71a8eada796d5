import type { Intent } from '../../call/CallInput.js'
import { wordsOf } from '../../shared/values.js'
import { elementsOf, isDisabled, isMarked } from './controls.js'
import { readFields, valueOf, type Field } from './fields.js'

/** A form's values by control name. */
export type FormValues = Record<string, unknown>

export const valuesOf = (fields: Map<string, Field>): FormValues =>
  Object.fromEntries([...fields].map(([name, field]) => [name, valueOf(field)]))

/** The values that say no more than "ticked". */
const FLAG = /^(on|off|true|false|yes|no|y|checked|1|0|)$/i
const LIST_NAME = /\[]$|(^|[^a-z])ids$|Ids$/

/** A lone checkbox can stand for a value, as it does in a list that has only one row. */
function submittedValueOf(field: Field): unknown {
  const { name, kind, controls } = field
  const state = valueOf(field)
  if (kind !== 'boolean') return state
  const { value } = controls[0]
  if (LIST_NAME.test(name) && value !== 'on') return state ? [value] : []
  return state && (FLAG.test(value) || value)
}

/** All that a submit would send, typed as in the schema. It is for the app, never for the agent. */
export function submittedValues(form: HTMLFormElement, submitter?: HTMLElement | null): FormValues {
  const entries = new Map<string, FormDataEntryValue[]>()
  for (const [name, value] of new FormData(form, submitter)) {
    if (entries.has(name)) entries.get(name)!.push(value)
    else entries.set(name, [value])
  }
  const values = new Map<string, unknown>()
  for (const [name, all] of entries) values.set(name, all.length > 1 ? all : all[0])
  for (const [name, field] of readFields(form, (control) => !isDisabled(control))) {
    values.set(name, submittedValueOf(field))
  }
  return Object.fromEntries([...values].filter(([, value]) => value !== undefined))
}

/** A plain `token` or a `slot_timestamp` may be what the form is about, so those count. */
const TOKEN_NAME =
  /[cx]srf|captcha|turnstile|(^| )(wp)?nonce|(authenticity|verification|forgery) token|^(form |request )?(ts|time ?stamp)$/

const isTokenName = (name: string): boolean =>
  TOKEN_NAME.test(wordsOf(name).join(' ')) || /(^|\[)_token]?$/.test(name)

/** What tells one submit from another. A hidden input counts, as it may name the record. */
export function identityOf(
  form: HTMLFormElement,
  values: FormValues,
): Intent & { values: [all: FormValues, counted: FormValues] } {
  const visible = new Set<string>()
  const ignored = new Set<string>()
  for (const control of elementsOf(form)) {
    if (control.type !== 'hidden') visible.add(control.name)
    else if (isMarked(control, 'data-tool-ignore')) ignored.add(control.name)
  }
  const pick = (isKept: (name: string) => boolean): FormValues =>
    Object.fromEntries(Object.entries(values).filter(([name]) => isKept(name)))
  const counted = pick((name) => visible.has(name) || !(ignored.has(name) || isTokenName(name)))
  // Version 1 of the stored keys has all the values first.
  return { values: [values, counted], visible: pick((name) => visible.has(name)) }
}
