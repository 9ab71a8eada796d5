// Reading a JSON Schema: its references, its parts and its older spellings.
import { mapValues } from '../shared/values.js'
import { forUnicodeFlag } from './patterns.js'
import type { JsonSchema, Subschema } from './types.js'

const indexes = /* @__PURE__ */ new WeakMap<JsonSchema, Map<unknown, unknown>>()

/** The part of the schema that has this `$id` or `#anchor`. */
function findNamed(root: JsonSchema, name: string): unknown {
  const index = indexes.get(root) ?? new Map<unknown, unknown>()
  function add(node: unknown): void {
    if (typeof node !== 'object' || !node) return
    const { $id, $anchor, $dynamicAnchor } = node as JsonSchema
    Object.values(node).forEach(add)
    index.set($id, node).set(`#${$anchor ?? $dynamicAnchor}`, node)
  }
  if (!index.size) add(root)
  indexes.set(root, index)
  return index.get(name)
}

export function resolveRef(root: JsonSchema, ref: string): Subschema {
  const [id, fragment = ''] = ref.split('#')
  const [anchor, ...steps] = fragment.split('/')
  const name = anchor ? `#${anchor}` : id
  const target = steps.reduce(
    (node, step) =>
      (node as JsonSchema)?.[decodeURIComponent(step).replace(/~1/g, '/').replace(/~0/g, '~')],
    name ? findNamed(root, name) : root,
  )
  if (target === undefined) throw new Error(`$ref "${ref}" is not in the schema. Inline it.`)
  return target as Subschema
}

const compiled = /* @__PURE__ */ new WeakMap<object, [RegExp, Subschema][]>()

function compilePatterns(byPattern: Record<string, Subschema>): [RegExp, Subschema][] {
  const patterns =
    compiled.get(byPattern) ??
    Object.entries(byPattern).map(([text, part]): [RegExp, Subschema] => [
      new RegExp(forUnicodeFlag(text), 'u'),
      part,
    ])
  compiled.set(byPattern, patterns)
  return patterns
}

/** The schemas that an object's schema gives one field. There are none if it does not mention it. */
export function fieldSchemas(schema: JsonSchema, key: string): Subschema[] {
  const { properties, patternProperties, additionalProperties } = schema
  const found: Subschema[] = properties && Object.hasOwn(properties, key) ? [properties[key]!] : []
  if (patternProperties) {
    for (const [pattern, part] of compilePatterns(patternProperties)) {
      if (pattern.test(key)) found.push(part)
    }
  }
  return found.length || additionalProperties === undefined ? found : [additionalProperties]
}

export const allowedValues = (schema: JsonSchema): unknown[] | undefined =>
  schema.const === undefined ? schema.enum : [schema.const]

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
