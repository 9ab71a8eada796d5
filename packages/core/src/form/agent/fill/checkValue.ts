import { checkSize } from '../../../call/input.js'
import { repair } from '../../../schema/repair.js'
import type { Field, FieldValue } from '../../read/fields.js'
import { choicesOf, hasChoices, isRequired } from '../read/choices.js'
import { fieldSchema, NOTATIONS } from '../read/formSchema.js'

export interface Verdict {
  value?: FieldValue
  repaired?: boolean
  /** Why the field cannot take the value as the form stands. */
  problem?: string
  /** No change to another field could make the value right. */
  final?: boolean
}

const EXPECTED = { text: 'a string', number: 'a number', boolean: 'true or false' }

const refuse = (problem: string): Verdict => ({ problem, final: true })

function checkChoice(field: Field, sent: unknown): Verdict {
  const isList = field.kind === 'many'
  const picks: unknown[] = isList && Array.isArray(sent) ? sent : [sent]
  // An option's value is always text, though it may look like a number.
  const values = picks.map((pick) => (typeof pick === 'object' ? undefined : String(pick)))
  const allowed = new Set(choicesOf(field).map((choice) => choice.value))
  if (!values.every((value) => allowed.has(value!))) {
    const list = [...allowed].map((value) => JSON.stringify(value)).join(', ')
    const expected = `Expected ${isList ? 'a list with any' : 'one'} of: ${list}.`
    return { problem: list ? expected : 'There is nothing to choose at present.' }
  }
  if (!values.length && isRequired(field)) return { problem: 'Choose at least one.' }
  return { value: isList ? (values as string[]) : values[0] }
}

/** The browser checks lengths only for what a person has typed. */
export function checkLength(
  { minLength, maxLength }: HTMLInputElement,
  text: string,
): string | undefined {
  if (text && text.length < minLength) return `Expected at least ${minLength} characters.`
  if (maxLength >= 0 && text.length > maxLength) return `Expected at most ${maxLength} characters.`
}

/** Asks the browser about a copy of the control, which neither the person nor the app sees. */
function checkOnCopy(field: Field, value: string | number | boolean): Verdict {
  const copy = field.controls[0].cloneNode() as HTMLInputElement
  const { type } = copy
  if (type === 'range') {
    // A slider would move the value into its range without a word.
    const { minimum, maximum } = fieldSchema(field)
    Object.assign(copy, { type: 'number', min: minimum, max: maximum })
  }
  if (typeof value === 'boolean') copy.checked = value
  else copy.value = String(value)

  if (typeof value === 'string') {
    const notation = NOTATIONS[type]
    const unread = type === 'color' ? copy.value !== value.toLowerCase() : value && !copy.value
    if (notation && unread) return refuse(`Expected a valid value in the form ${notation}.`)
    if (type !== 'textarea' && /[\r\n]/.test(value.trim())) return refuse('Expected one line.')
    value = copy.value
  }
  const problem =
    copy.validationMessage || checkLength(copy, field.kind === 'text' ? copy.value : '')
  return { value, problem, final: copy.validity.typeMismatch }
}

/** Repairs what an agent sent for one field, and checks it against the field as it stands. */
export function checkValue(field: Field, sent: unknown): Verdict {
  const { value, fits, repaired } = repair(
    { properties: { field: fieldSchema(field) }, required: ['field'] },
    { field: sent },
    checkSize,
  )
  const reading = (value as { field: string | number | boolean }).field
  if (!fits && !hasChoices(field)) {
    return refuse(`Expected ${EXPECTED[field.kind as keyof typeof EXPECTED]}.`)
  }
  const verdict = hasChoices(field) ? checkChoice(field, reading) : checkOnCopy(field, reading)
  return { ...verdict, repaired: repaired.length > 0 }
}
