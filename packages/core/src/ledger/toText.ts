// A form's value as the person reads it in a request.
import { writeDay } from '../schema/days.js'
import { inWords, isRecord } from '../shared/values.js'
import { isBlank } from './values.js'

/** A date picker holds a day as its local midnight. */
function dateToText(date: Date): string {
  const time = date.toTimeString().slice(0, 8).replace(/:00$/, '')
  const day = writeDay(date) ?? ''
  return time === '00:00' || !day ? day : `${day} ${time}`
}

function toLine(value: unknown, isNested = true): string {
  if (isBlank(value)) return ''
  if (value instanceof Blob) return (value as File).name ?? `${value.type} ${value.size} B`
  if (value instanceof Date) return dateToText(value)
  if (typeof value !== 'object') return String(value)
  const { toDate, toJSON } = value as { toDate?(): unknown; toJSON?(): unknown }
  // Day.js and Moment have the first, and other libraries' dates the second.
  const convert = toDate ?? toJSON
  if (typeof convert === 'function') return toLine(convert.call(value), isNested)

  const parts =
    isRecord(value) && !(Symbol.iterator in value)
      ? Object.entries(value)
          .filter(([, each]) => !isBlank(each))
          // So that a row's old and new text can be compared.
          .sort(([a], [b]) => a.localeCompare(b))
          .map(([key, each]) => `${inWords(key)}: ${toLine(each)}`)
      : [...(value as Iterable<unknown>)].map((each) => toLine(each))
  return isNested ? `(${parts.join(', ')})` : parts.join(', ')
}

/** A list has a line for each item. */
export const toText = (value: unknown): string =>
  Array.isArray(value) ? value.map((item) => toLine(item, false)).join('\n') : toLine(value, false)
