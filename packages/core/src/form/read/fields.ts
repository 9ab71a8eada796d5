import { elementsOf, isCheckable, isControl, memberOf, type Control } from './controls.js'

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
