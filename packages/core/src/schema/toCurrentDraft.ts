import { mapValues } from '../shared/values.js'
import { forUnicodeFlag } from './patterns.js'
import type { JsonSchema } from './types.js'

const BOUNDS = [
  ['exclusiveMinimum', 'minimum'],
  ['exclusiveMaximum', 'maximum'],
] as const
const MAY_REFUSE_NULL = ['$ref', 'const', 'allOf', 'anyOf', 'oneOf', 'not', 'if']

function withNull(schema: JsonSchema): JsonSchema {
  if (MAY_REFUSE_NULL.some((keyword) => keyword in schema)) {
    const { title, description, default: fallback, ...rest } = schema
    return { title, description, default: fallback, anyOf: [rest, { type: 'null' }] }
  }
  if (schema.type) schema.type = [...new Set([schema.type, 'null'].flat())]
  if (schema.enum) schema.enum = [...new Set([...schema.enum, null])]
  return schema
}

/**
 * A copy of one level of a schema, with the spellings of older drafts and OpenAPI 3.0 brought up to
 * 2020-12. The parts beneath it stay as they are, so references still find them.
 */
export function toCurrentDraft(source: JsonSchema): JsonSchema {
  const { nullable, additionalItems, dependencies, $dynamicRef, $recursiveRef, ...schema } = source
  const { items, pattern, patternProperties, required, examples } = schema
  if ($dynamicRef ?? $recursiveRef) schema.$ref = ($dynamicRef ?? $recursiveRef) as string
  if (Array.isArray(items)) {
    if (items.length) schema.prefixItems = items
    schema.items = additionalItems as JsonSchema
  }
  if (dependencies) {
    schema.dependentSchemas = mapValues(dependencies as JsonSchema, (each) =>
      Array.isArray(each) ? { required: each } : each,
    )
  }
  if (typeof pattern === 'string') schema.pattern = forUnicodeFlag(pattern)
  if (patternProperties) {
    schema.patternProperties = Object.fromEntries(
      Object.entries(patternProperties).map(([key, each]) => [forUnicodeFlag(key), each]),
    )
  }
  for (const [exclusive, bound] of BOUNDS) {
    if (typeof schema[exclusive] !== 'boolean') continue
    schema[exclusive] = schema[exclusive] ? schema[bound] : undefined
    if (schema[exclusive] !== undefined) delete schema[bound]
  }
  // Draft 3 wrote `required: true` on the field, which no later draft reads.
  if (required !== undefined) {
    schema.required = Array.isArray(required) ? [...new Set(required)] : undefined
  }
  if (examples !== undefined && !Array.isArray(examples)) schema.examples = [examples]
  return nullable === true ? withNull(schema) : schema
}
