import { randomId } from './randomId.js'
import { isRecord } from './values.js'

const blobIds = /* @__PURE__ */ new WeakMap<Blob, string>()

/** A blob's bytes cannot be read at once, so it equals only itself. */
export function blobId(blob: Blob): string {
  if (!blobIds.has(blob)) blobIds.set(blob, randomId())
  return blobIds.get(blob)!
}

export function canonical(_: string, value: unknown): unknown {
  if (typeof value === 'bigint') return `${value}n`
  if (value instanceof Map || value instanceof Set) return [...value]
  // An empty file input gives a new file, with a new date, each time.
  if (value instanceof File) return value.name && [value.name, value.size, value.lastModified]
  if (value instanceof Blob) return blobId(value)
  if (!isRecord(value)) return value
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
}

/** Equal for equal values, whatever the order of their keys. */
export const fingerprint = (value: unknown): string => JSON.stringify([value], canonical)
