import { isRecord } from './values.js'

export function canonical(_: string, value: unknown): unknown {
  if (typeof value === 'bigint') return `${value}n`
  if (value instanceof Map || value instanceof Set) return [...value]
  // An empty file input gives a new file, with a new date, each time.
  if (value instanceof File) return value.name && [value.name, value.size, value.lastModified]
  if (!isRecord(value)) return value
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
}

/** Equal for equal values, whatever the order of their keys. */
export const fingerprint = (value: unknown): string => JSON.stringify([value], canonical)
