import { mapValues } from '../../shared/values.js'
import type { JsonSchema, Subschema } from '../types.js'

const BY_NAME = /^(properties|patternProperties|dependentSchemas)$/
const ONE_OR_LIST =
  /^((all|any|one)Of|not|if|then|else|items|contains|propertyNames|contentSchema|(prefix|additional|unevaluated)(Items|Properties))$/
const ANNOTATION = /^(title|description|default|examples|deprecated|readOnly|writeOnly)$/

/** A copy of the schema, with `map` applied to each schema directly beneath it. */
export function mapSubschemas(schema: JsonSchema, map: (part: Subschema) => Subschema): JsonSchema {
  const copy: JsonSchema = {}
  for (const [keyword, value] of Object.entries(schema)) {
    if (value === undefined) continue
    if (BY_NAME.test(keyword) && value)
      copy[keyword] = mapValues(value as Record<string, Subschema>, map)
    else if (!ONE_OR_LIST.test(keyword)) copy[keyword] = value
    else copy[keyword] = Array.isArray(value) ? value.map(map) : map(value as Subschema)
  }
  return copy
}

/** Whether `{ ...base, ...extra }` takes just the values that fit both. */
export const canMerge = (base: JsonSchema, extra: JsonSchema): boolean =>
  Object.entries(extra).every(
    ([keyword, value]) =>
      value === undefined ||
      ANNOTATION.test(keyword) ||
      (!BY_NAME.test(keyword) && !ONE_OR_LIST.test(keyword) && (base[keyword] ?? value) === value),
  )
