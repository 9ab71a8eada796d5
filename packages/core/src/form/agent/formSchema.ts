// The input schema that a form's controls and labels make.
import type { JsonSchema } from '../../schema/types.js'
import { isDisabled, memberOf, type Field } from '../fields.js'
import { offeredFields } from './offered.js'

export type Choice = HTMLOptionElement | HTMLInputElement

export const isRequired = ({ controls }: Field): boolean =>
  controls.some((control) => control.required)

export const hasChoices = ({ kind }: Field): boolean => kind === 'one' || kind === 'many'

/** What can be picked. A required select's empty option is a prompt, not a choice. */
export function choicesOf({ controls }: Field): Choice[] {
  const [first] = controls
  if (!(first instanceof HTMLSelectElement)) return controls as HTMLInputElement[]
  return [...first.options].filter(
    (option) => !isDisabled(option) && !option.hidden && (option.value || !first.required),
  )
}

/** A label may wrap its control, whose options or content are no part of its words. */
function wordsOf(node: Node): string {
  if (node instanceof Text) return node.data
  if (!(node instanceof Element)) return ''
  if (node.matches('select, textarea, button, output, script, style, [hidden]')) return ''
  return [...node.childNodes].map(wordsOf).join('')
}

export const textOf = (elements: Iterable<Element | null | undefined>): string =>
  [...elements]
    .map((element) => element && wordsOf(element).replace(/\s+/g, ' ').trim())
    .filter(Boolean)
    .join('; ')

export function ariaName(element: Element): string {
  const ids = element.getAttribute('aria-labelledby')?.split(/\s+/) ?? []
  const root = element.getRootNode() as Document | ShadowRoot
  const named = textOf(ids.map((id) => root.getElementById(id)))
  return named || (element.getAttribute('aria-label') ?? '')
}

export type LabelOf = (control: Element) => string

/** Reads all labels at once, since each control's own `labels` searches the whole page. */
export function labelsOf(form: HTMLFormElement): LabelOf {
  const root = memberOf(form, 'getRootNode').call(form) as Document | ShadowRoot
  const labels = new Map<Element | null, Element[]>()
  for (const label of root.querySelectorAll('label')) {
    labels.set(label.control, [...(labels.get(label.control) ?? []), label])
  }
  return (control) => textOf(labels.get(control) ?? [])
}

const ownDescription = (element?: Element | null): string | null | undefined =>
  element?.getAttribute('toolparamdescription')

const isGroup = ({ kind, controls: [{ type }] }: Field): boolean =>
  type === 'radio' || (type === 'checkbox' && kind !== 'boolean')

const groupOf = (field: Field): Element | null =>
  isGroup(field) ? field.controls[0].closest('fieldset, [role="radiogroup"], [role="group"]') : null

/** What the page calls the field. In a group, each label names a choice and the legend the whole. */
export function nameOnPage(field: Field, labelOf: LabelOf): string {
  const [first] = field.controls
  const description = first.getAttribute('aria-description') ?? ''
  if (!isGroup(field)) return labelOf(first) || description || ariaName(first)
  const group = groupOf(field)
  const legend = group && (textOf([group.querySelector(':scope > legend')]) || ariaName(group))
  return legend || description
}

/** What the field is for. */
const purposeOf = (field: Field, labelOf: LabelOf): string =>
  [groupOf(field), ...field.controls].map(ownDescription).find(Boolean) ||
  nameOnPage(field, labelOf)

/** How the types with a fixed notation are written. */
export const NOTATIONS: Record<string, string | undefined> = {
  date: 'YYYY-MM-DD',
  time: 'HH:MM',
  'datetime-local': 'YYYY-MM-DDTHH:MM',
  month: 'YYYY-MM',
  week: 'YYYY-Www',
  color: '#rrggbb',
}

const FORMATS: Record<string, string | undefined> = { date: 'date', email: 'email', url: 'uri' }

function numberAt(input: Element, attribute: string): number | undefined {
  const value = parseFloat(input.getAttribute(attribute)!)
  return Number.isFinite(value) ? value : undefined
}

function numberSchema(input: HTMLInputElement): JsonSchema {
  const isRange = input.type === 'range'
  const minimum = numberAt(input, 'min') ?? (isRange ? 0 : undefined)
  const maximum = numberAt(input, 'max') ?? (isRange ? 100 : undefined)
  const step = Math.max(numberAt(input, 'step') ?? 0, 0) || 1
  // Steps count from `min`, and `multipleOf` from zero.
  const steps = (minimum ?? 0) / step
  const fits = input.step !== 'any' && Math.abs(steps - Math.round(steps)) < 1e-9
  return { type: 'number', minimum, maximum, multipleOf: fits ? step : undefined }
}

function textSchema(input: HTMLInputElement): JsonSchema {
  if (NOTATIONS[input.type]) return { type: 'string', format: FORMATS[input.type] }
  const single = !input.multiple
  return {
    type: 'string',
    format: single ? FORMATS[input.type] : undefined,
    // HTML matches the whole value, and JSON Schema any part of it.
    pattern: single && input.pattern ? `^(?:${input.pattern})$` : undefined,
    minLength: numberAt(input, 'minlength'),
    maxLength: numberAt(input, 'maxlength'),
  }
}

function choiceSchema(choices: Choice[], labelOf?: LabelOf): JsonSchema {
  // An empty `enum` is not a valid schema.
  if (!choices.length) return { type: 'string' }
  const titles = new Map(
    choices.map((each) => [each.value, 'label' in each ? each.label : labelOf?.(each)]),
  )
  return {
    type: 'string',
    anyOf: [...titles].map(([value, title]) => ({
      type: 'string',
      const: value,
      title: title || undefined,
    })),
    enum: [...titles.keys()],
  }
}

/** The limits for which JSON Schema has no keyword. */
function hintFor(input: HTMLInputElement, schema: JsonSchema): string {
  const { type, min, max, step } = input
  const notation = NOTATIONS[type]
  const unit = type.includes('time') ? ' seconds' : ''
  const hasStep = Number(step) > 0 && !schema.multipleOf
  const hints = notation ? [notation, min && `from ${min}`, max && `to ${max}`] : []
  if (hasStep) hints.push(`in steps of ${step}${unit}`)
  return hints.length ? `(${hints.filter(Boolean).join(', ')})` : ''
}

/** The field's type and limits. */
export function fieldSchema(field: Field, labelOf?: LabelOf): JsonSchema {
  const input = field.controls[0] as HTMLInputElement
  if (hasChoices(field)) {
    const items = choiceSchema(choicesOf(field), labelOf)
    return field.kind === 'one' ? items : { type: 'array', items, uniqueItems: true }
  }
  if (field.kind === 'boolean') return { type: 'boolean' }
  return field.kind === 'number' ? numberSchema(input) : textSchema(input)
}

function describeField(field: Field, labelOf: LabelOf): JsonSchema {
  const schema = fieldSchema(field, labelOf)
  const hint = hintFor(field.controls[0] as HTMLInputElement, schema)
  return { ...schema, description: `${purposeOf(field, labelOf)} ${hint}`.trim() || undefined }
}

export function formSchema(form: HTMLFormElement): JsonSchema {
  const fields = [...offeredFields(form).values()]
  const labelOf = labelsOf(form)
  const schema = {
    type: 'object',
    properties: Object.fromEntries(
      fields.map((field) => [field.name, describeField(field, labelOf)]),
    ),
    required: fields.filter(isRequired).map(({ name }) => name),
  }
  // Drops the keywords that are undefined.
  return JSON.parse(JSON.stringify(schema)) as JsonSchema
}
