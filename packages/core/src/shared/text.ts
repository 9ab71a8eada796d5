// Text that any model provider takes.

export const MAX_ERROR_CHARS = 2000

/** At most `max` characters, and never half of a surrogate pair. */
export const clip = (text: string, max: number): string =>
  text.length > max ? `${text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, '')}…` : text

/**
 * Model providers refuse half a surrogate pair. `JSON.stringify` escapes only those, in keys and
 * values alike, so its text shows them all. An escaped backslash is matched in order to be passed.
 */
export const toWellFormedJson = (json: string): string =>
  json.replace(/\\\\|\\ud[89a-f]../g, (escape) => (escape === '\\\\' ? escape : '\ufffd'))
