// A date picker holds a `Date` at local midnight, and an agent names a day. UTC would shift it.
import { isPlainObject, mapValues } from '../shared/values.js'
import { alternatives, alternativesAt } from './alternatives.js'
import type { JsonSchema } from './types.js'

/** The comment says that the app holds a `Date`. It is never published. */
export const DAY: JsonSchema = { type: 'string', format: 'date', $comment: 'Day' }

export function writeDay(date: Date): string | undefined {
  if (Number.isNaN(date.getTime())) return undefined
  const pad = (part: number, length = 2): string => String(part).padStart(length, '0')
  return `${pad(date.getFullYear(), 4)}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}`
}

export function readDay(text: string): Date | undefined {
  const date = new Date(`${text.trim()}T00:00`)
  // `Date` would roll 30 February over into March.
  return writeDay(date) === text.trim() ? date : undefined
}

/** A copy of `whole`, with `convert` applied wherever the schema has a day. */
export function mapDays(
  root: JsonSchema,
  whole: Record<string, unknown>,
  convert: (value: unknown, path: string) => unknown,
): Record<string, unknown> {
  function visit(schemas: JsonSchema[], value: unknown, path: (string | number)[]): unknown {
    const visitChild = (child: unknown, key: string | number): unknown =>
      visit(alternativesAt(root, schemas, key), child, [...path, key])
    if (Array.isArray(value)) return value.map(visitChild)
    if (isPlainObject(value)) return mapValues(value, visitChild)
    const isDay = schemas.some(({ $comment }) => $comment === DAY.$comment)
    return isDay ? convert(value, path.join('.')) : value
  }
  return visit(alternatives(root, [root]), whole, []) as Record<string, unknown>
}
