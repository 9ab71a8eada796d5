// Reading a form: its controls, the fields that they make, and what a submit would send.
import type { Intent } from '../call/CallInput.js'
import { wordsOf } from '../shared/values.js'

export type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement

/** Reads a form's own member. `form.elements` would give a control that is named "elements". */
export const memberOf = <Key extends string>(
  form: HTMLFormElement,
  key: Key,
): HTMLFormElement[Key] => Reflect.get(HTMLFormElement.prototype, key, form)

/** Includes those outside the form that name it with `form="id"`. */
export const elementsOf = (form: HTMLFormElement): Control[] =>
  [...memberOf(form, 'elements')] as Control[]

export const isControl = (target: unknown): target is Control =>
  target instanceof Element &&
  /^(input|select|textarea)$/.test(target.localName) &&
  !/^(submit|reset|button|image)$/.test((target as Control).type)

export const isCheckable = (control: Control): control is HTMLInputElement =>
  control.type === 'checkbox' || control.type === 'radio'

/** Also true inside a disabled `<fieldset>` or `<optgroup>`. */
export const isDisabled = (element: Element): boolean => element.matches(':disabled')

/** React and Vue render an attribute that is `false` as text. */
export const isMarked = (element: Element, attribute: string): boolean =>
  (element.getAttribute(attribute) ?? 'false') !== 'false'

/** The controls that share a name, as one value. */
export interface Field {
  name: string
  kind: 'text' | 'number' | 'boolean' | 'one' | 'many'
  controls: [Control, ...Control[]]
}

export type FieldValue = string | number | boolean | string[] | undefined

function kindOf(controls: Field['controls']): Field['kind'] | undefined {
  const { type } = controls[0]
  if (controls.some((control) => control.type !== type)) return
  if (type === 'radio') return 'one'
  if (type === 'checkbox') return controls.length > 1 ? 'many' : 'boolean'
  if (controls.length > 1 || type === 'file') return
  if (type.startsWith('select')) return type === 'select-one' ? 'one' : 'many'
  return type === 'number' || type === 'range' ? 'number' : 'text'
}

type Keep = (control: Control) => boolean

function toFields(elements: Iterable<unknown>, keep: Keep): Map<string, Field> {
  const groups = new Map<string, Field['controls']>()
  for (const control of elements) {
    // A hidden input may share a checkbox's name, to send a value when the box is not ticked.
    if (!isControl(control) || !control.name || control.type === 'hidden') continue
    const group = groups.get(control.name)
    if (group) group.push(control)
    else groups.set(control.name, [control])
  }

  const fields = new Map<string, Field>()
  for (const [name, group] of groups) {
    const kept = group.filter(keep) as Field['controls']
    if (!kept.length) continue
    // A group of boxes stays a list while all but one of them are disabled.
    const kind = kindOf(group.every(isCheckable) ? group : kept)
    if (kind) fields.set(name, { name, kind, controls: kept })
  }
  return fields
}

/** The fields that have a control which passes `keep`, in document order. */
export const readFields = (form: HTMLFormElement, keep: Keep): Map<string, Field> =>
  toFields(elementsOf(form), keep)

/** One of those fields, without a look at the others. */
export function readField(form: HTMLFormElement, name: string, keep: Keep): Field | undefined {
  const named = memberOf(form, 'elements').namedItem(name)
  return toFields(named instanceof RadioNodeList ? named : [named], keep).get(name)
}

/** Undefined for an empty number, and for a radio group with nothing chosen. */
export function valueOf({ kind, controls }: Field): FieldValue {
  const [first] = controls
  if (kind === 'boolean') return (first as HTMLInputElement).checked
  if (kind === 'number') return first.value ? Number(first.value) : undefined
  if (!isCheckable(first) && kind !== 'many') return first.value
  const chosen =
    first instanceof HTMLSelectElement
      ? [...first.options].filter((option) => option.selected)
      : (controls as HTMLInputElement[]).filter((control) => control.checked)
  return kind === 'one' ? chosen[0]?.value : chosen.map(({ value }) => value)
}

const toText = (value: unknown): string | undefined =>
  JSON.stringify(Array.isArray(value) ? [...new Set(value)].sort() : value)

export const isSame = (a: unknown, b: unknown): boolean => toText(a) === toText(b)

export const isBlank = (value: FieldValue): boolean =>
  Array.isArray(value) ? !value.length : !value && value !== 0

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
