// Whether a field can take what an agent sent, and whether the page kept it.
import { checkSize } from '../../call/input.js'
import { repair } from '../../schema/repair.js'
import { isSame, valueOf, type Field, type FieldValue } from '../fields.js'
import { choicesOf, fieldSchema, hasChoices, isRequired, NOTATIONS } from './formSchema.js'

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

const DATE = /^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})$/
/** One number, perhaps with a currency or a unit around it. The dot of "Rs.40" is no part of it. */
const AMOUNT = /^\D*?((?:(?<!\p{L})[.,])?\d(?:[\d.,\s'’]*\d)?)\D*$/u
/** A minus that is no hyphen, or an accountant's brackets. */
const NEGATIVE = /^\D*(?<!\p{L})[-−]\D{0,4}\d|^\([^()]*\)$/u
/** "1,250" and "1.250" can each be read in two ways. */
const MAYBE_THOUSANDS = /^[1-9]\d{0,2}[.,]\d{3}$/

interface Amount {
  whole: string
  fraction: string
  decimalMark?: string
}

const digitsOf = (text: string): string => text.replace(/\D/g, '')
const numbersOf = (text: string): string[] => text.match(/\d+/g) ?? []

/** Zeros may be added in front, but not lost: they matter in a postcode. */
const isPadded = (sent: string, shown = ''): boolean => shown === sent.padStart(shown.length, '0')

/** `likelyMark` is taken for the decimal mark where the text leaves that open. */
function readAmount(text: string, likelyMark?: string): Amount | undefined {
  const number = AMOUNT.exec(text)?.[1]
  if (!number) return
  const [, whole = '', mark = '', fraction = ''] = /^(.*)([.,])(\d+)$/.exec(number) ?? []
  const isThousands = whole.includes(mark) || (MAYBE_THOUSANDS.test(number) && mark !== likelyMark)
  if (!mark || isThousands) return { whole: digitsOf(number), fraction: '' }
  return { whole: digitsOf(whole) || '0', fraction: fraction.replace(/0+$/, ''), decimalMark: mark }
}

/** The parts may come in another order, and the month as a word. */
function isSameDate(date: string, other: string): boolean {
  const partsOf = (text: string): number[] => numbersOf(text).map(Number)
  const parts = partsOf(date)
  const otherParts = partsOf(other)
  if (/\p{L}/u.test(other) && otherParts.length === 2) {
    return otherParts.every((part) => parts.includes(part))
  }
  return digitsOf(date) === other || parts.sort().join() === otherParts.sort().join()
}

function hasSameDigits(sent: string, shown: string): boolean {
  if (digitsOf(sent) === digitsOf(shown)) return true
  const [sentNumbers, shownNumbers] = [numbersOf(sent), numbersOf(shown)]
  return (
    sentNumbers.length === shownNumbers.length &&
    sentNumbers.every((number, at) => isPadded(number, shownNumbers[at]))
  )
}

/** What follows a number can scale it, as in "1.5k" and "5 pm", and a currency is part of it too. */
function keepsUnit(sent: string, shown: string): boolean {
  const currencies = [sent, shown].map((text) => /\p{Sc}/u.exec(text)?.[0])
  if (currencies.every(Boolean) && currencies[0] !== currencies[1]) return false
  const unit = /\d\s*(\p{L}+)\D*$/u.exec(sent)?.[1]?.toLowerCase()
  const words = (text: string): string[] => text.toLowerCase().match(/\p{L}+/gu) ?? []
  return !unit || words(shown).includes(unit) || words(shown).join('') === words(sent).join('')
}

/** Whether the page's version of a text has the digits, sign, decimal place and unit that were sent. */
export function keepsNumbers(sent: string, shown: string): boolean {
  if (!/\d/.test(sent)) return true
  if (DATE.test(sent)) return isSameDate(sent, shown)
  if (DATE.test(shown) && isSameDate(shown, sent)) return true
  if (NEGATIVE.test(sent) !== NEGATIVE.test(shown) || !keepsUnit(sent, shown)) return false

  // A phone mask may supply the country code.
  const withoutCode = shown.replace(/^\+\d{1,3}\D/, '')
  if (withoutCode !== shown && !sent.startsWith('+') && hasSameDigits(sent, withoutCode))
    return true

  const sentAmount = readAmount(sent, '.')
  const shownAmount = readAmount(shown, sentAmount?.decimalMark)
  if (!sentAmount || !shownAmount) return hasSameDigits(sent, shown)
  return (
    isPadded(sentAmount.whole, shownAmount.whole) && sentAmount.fraction === shownAmount.fraction
  )
}

const NOT_ACCEPTED = 'The page did not accept this value.'

const changedTo = (shown: FieldValue): string =>
  `The page changed this value to ${JSON.stringify(shown)}.`

const lettersOf = (text: string): string => text.toLowerCase().replace(/\P{L}/gu, '')

function checkText(sent: string, shown: string, before: FieldValue): string | undefined {
  const isUntouched = !shown || shown === before
  if (!keepsNumbers(sent, shown)) return shown ? changedTo(shown) : NOT_ACCEPTED
  // A number that is written with its unit may be the one that the field already held.
  const isNumber = /\d/.test(sent) && !lettersOf(sent)
  const isSameText = lettersOf(sent) === lettersOf(shown) && /\d/.test(sent) === /\d/.test(shown)
  return isUntouched && !isNumber && !isSameText ? NOT_ACCEPTED : undefined
}

function checkShown(field: Field, sent: FieldValue, before: FieldValue): string | undefined {
  const shown = valueOf(field)
  if (isSame(shown, sent)) return
  if (field.kind === 'text') return checkText(sent as string, shown as string, before)
  return typeof shown === 'number' ? changedTo(shown) : NOT_ACCEPTED
}

/** The app may reformat text, but a value that it dropped or altered must not pass for filled. */
export function checkReadBack(
  field: Field,
  sent: FieldValue,
  before: FieldValue,
): string | undefined {
  const [{ validity, validationMessage }] = field.controls
  return checkShown(field, sent, before) ?? (validity.customError ? validationMessage : undefined)
}
