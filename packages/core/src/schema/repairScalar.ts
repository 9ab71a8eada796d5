import { isRecord } from '../shared/values.js'
import type { JsonSchema } from './types.js'

const DATE_TIME = /^(\d{4}-\d\d-\d\d)[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/i
/** A failed parse is slow, so most texts that are not JSON are known by their look. */
const LIKE_JSON = /^(true|false|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?|\[[^]*]|{[^]*})$/

export function hasType(value: unknown, type: string | string[]): boolean {
  if (Array.isArray(type)) return type.some((each) => hasType(value, each))
  if (type === 'integer') return Number.isInteger(value)
  if (type === 'array') return Array.isArray(value)
  if (type === 'object') return isRecord(value)
  return type === 'null' ? value === null : typeof value === type
}

export const allowedValues = (schema: JsonSchema): unknown[] | undefined =>
  schema.const === undefined ? schema.enum : [schema.const]

/** Checks the value's own type and enum, and nothing beneath it. */
export function fitsShallowly(schema: JsonSchema, value: unknown): boolean {
  if (schema.type && !hasType(value, schema.type)) return false
  const allowed = allowedValues(schema)
  if (!allowed || (typeof value === 'object' && value !== null)) return true
  return allowed.includes(value)
}

function parseJson(text: string): unknown {
  if (!LIKE_JSON.test(text.trim())) return undefined
  try {
    const parsed: unknown = JSON.parse(text)
    // A number that a double cannot hold would arrive as another number.
    const lossy = typeof parsed === 'number' && Math.abs(parsed) > Number.MAX_SAFE_INTEGER
    return lossy ? undefined : parsed
  } catch {
    return undefined
  }
}

/** The one thing that a string which does not fit can mean, or undefined. */
export function readString(schema: JsonSchema, text: string): unknown {
  const readings = (allowedValues(schema) ?? []).filter(
    (each) => typeof each === 'string' && each.toLowerCase() === text.toLowerCase(),
  )
  const parsed = parseJson(text)
  if (parsed !== undefined && fitsShallowly(schema, parsed)) readings.push(parsed)
  return readings.length === 1 ? readings[0] : undefined
}

/** Without a time or an offset a date has several readings, so it gets none. */
export function readDate(text: string): Date | undefined {
  const day = DATE_TIME.exec(text)?.[1]
  // `Date` would roll 30 February over into March.
  if (!day || new Date(day).getUTCDate() !== Number(day.slice(8))) return undefined
  const date = new Date(text.toUpperCase().replace(' ', 'T'))
  return Number.isNaN(date.getTime()) ? undefined : date
}
