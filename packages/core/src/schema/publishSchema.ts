import { isRecord, mapValues } from '../shared/values.js'
import { isStandard } from './buildSchema.js'
import { dropGeneratedDefaults } from './dropGeneratedDefaults.js'
import { resolveRef } from './resolveRef.js'
import { toJsonSchema, type Side } from './toJsonSchema.js'
import type { BuiltSchema, JsonSchema } from './types.js'

/** How often a recursive part is repeated inside itself. */
const MAX_REPEATS = 2

const MAX_SAFE_INTEGER = 2 ** 53 - 1
const NOISE = /^(\$(schema|defs|id|comment)|definitions)$/
const DATA = /^(const|enum|default|examples)$/
const BY_NAME = /^(properties|patternProperties|dependentSchemas)$/

const FAILURE: JsonSchema = {
  type: 'object',
  properties: { ok: { const: false }, code: { type: 'string' }, error: { type: 'string' } },
  required: ['ok', 'code', 'error'],
}

/** Inlines references, which several models reject, and drops what only costs tokens. */
function simplify(root: JsonSchema): JsonSchema {
  function visit(node: unknown, trail: string[]): unknown {
    if (Array.isArray(node)) return node.map((each) => visit(each, trail))
    if (typeof node === 'function' || (isRecord(node) && (node._def ?? node._zod))) {
      throw new Error('this is not JSON Schema. Pass one whole schema, such as z.object({...}).')
    }
    if (!isRecord(node)) return node
    const { $ref, ...keywords } = node as JsonSchema
    if ($ref) {
      const target = resolveRef(root, $ref)
      const next = [...trail, $ref]
      return next.length - new Set(next).size > MAX_REPEATS
        ? { type: target.type }
        : visit({ ...target, ...keywords }, next)
    }
    for (const [key, value] of Object.entries(keywords)) {
      if (DATA.test(key)) continue
      if (NOISE.test(key) || value === MAX_SAFE_INTEGER || value === -MAX_SAFE_INTEGER) {
        delete keywords[key]
      } else {
        keywords[key] = BY_NAME.test(key)
          ? mapValues(value as JsonSchema, (each) => visit(each, trail))
          : visit(value, trail)
      }
    }
    return keywords
  }
  return visit(root, ['#']) as JsonSchema
}

function convert(schema: BuiltSchema, side: Side): JsonSchema {
  return simplify(
    isStandard(schema) ? dropGeneratedDefaults(() => toJsonSchema(schema, side)) : schema,
  )
}

/** Only for libraries' schemas. Plain ones convert faster than a `WeakMap` of them is collected. */
function cached(publish: (schema: BuiltSchema) => JsonSchema): typeof publish {
  const results = new WeakMap<BuiltSchema, JsonSchema>()
  return (schema) => {
    if (!isStandard(schema)) return publish(schema)
    if (!results.has(schema)) results.set(schema, publish(schema))
    return results.get(schema)!
  }
}

export const publishInput = /* @__PURE__ */ cached((schema) => {
  const json = convert(schema, 'input')
  if ((json.type ??= 'object') !== 'object') {
    throw new Error('the input must be an object. Make the value one of its fields.')
  }
  if (!(json.anyOf ?? json.oneOf ?? json.allOf)) json.properties ??= {}
  return json
})

export const publishOutput = /* @__PURE__ */ cached((schema) => {
  const json = convert(schema, 'output')
  return { ...(json.type === 'object' && { type: 'object' }), anyOf: [json, FAILURE] }
})
