/** A value as JSON text, which later changes to the value cannot reach. */
export interface Snapshot {
  text: string
  /** Set when `text` is not the whole value: its length as JSON, or 0 if JSON cannot carry it. */
  clippedFrom?: number
}

const MAX_VALUE_CHARS = 50_000
/** A part of a value cannot be replayed, so only enough to recognise it is kept. */
const CLIPPED_CHARS = 2_000

/** A plain slice would keep the whole of `text` in memory, and Jest's jsdom has no `structuredClone`. */
export const startOf = (text: string, length: number): string =>
  text.length > length ? JSON.parse(JSON.stringify(text.slice(0, length))) : text

export function snapshot(value: unknown): Snapshot {
  let text: string
  try {
    text = JSON.stringify(value) ?? ''
  } catch {
    return { text: '', clippedFrom: 0 }
  }
  if (text.length <= MAX_VALUE_CHARS) return { text }
  return { text: startOf(text, CLIPPED_CHARS), clippedFrom: text.length }
}
