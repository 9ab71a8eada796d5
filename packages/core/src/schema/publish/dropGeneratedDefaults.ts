import type { JsonSchema } from '../types.js'

/** Flags, small numbers and empty values are written by hand, and spare a second conversion. */
const MAY_BE_GENERATED = /"default":(?!true|false|null|\d{1,6}[,}]|""|\[]|{})/
/** Two readings of the clock can be equal, so a moment in time is known by its look. */
const TIMESTAMP = /^("\d{4}-\d\d-\d\dT|\d{13}$)/

function dropDifferences(first: unknown, second: unknown): void {
  if (typeof first !== 'object' || typeof second !== 'object' || !first || !second) return
  const [a, b] = [first, second] as [JsonSchema, JsonSchema]
  for (const key of Object.keys(a)) dropDifferences(a[key], b[key])
  const text = JSON.stringify(a.default)
  if (text !== JSON.stringify(b.default) || TIMESTAMP.test(text)) {
    delete a.default
    delete b.default
  }
}

/**
 * A library calls a default such as `() => crypto.randomUUID()` to describe it. Published, it would
 * invite the agent to copy that value, and would make each render's schema a new one.
 */
export function dropGeneratedDefaults(
  json: JsonSchema,
  convertAgain: () => JsonSchema,
): JsonSchema {
  if (MAY_BE_GENERATED.test(JSON.stringify(json))) dropDifferences(json, convertAgain())
  return json
}
