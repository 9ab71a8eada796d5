import { isSame, valueOf, type Field, type FieldValue } from '../../read/fields.js'
import { keepsNumbers } from './keepsNumbers.js'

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
