import { isStandard } from './buildSchema.js'
import type { Side } from './libraryOptions.js'
import { MAX_SCHEMA_LENGTH } from './limits.js'
import { dropGeneratedDefaults } from './publish/dropGeneratedDefaults.js'
import { flattenRoot, takesObjects } from './publish/flattenRoot.js'
import { inlineRefs } from './publish/inlineRefs.js'
import { convertAfresh, toJsonSchema } from './toJsonSchema.js'
import type { BuiltSchema, JsonSchema } from './types.js'

const MAX_REMEMBERED = 200

const FAILURE: JsonSchema = {
  type: 'object',
  properties: { ok: { const: false }, code: { type: 'string' }, error: { type: 'string' } },
  required: ['ok', 'code', 'error'],
}

/** Gives an inlined schema the root that its side needs. */
type Shape = (json: JsonSchema, isFromLibrary: boolean) => JsonSchema

function publish(source: JsonSchema, shape: (json: JsonSchema) => JsonSchema): JsonSchema {
  const text = JSON.stringify(source)
  const limit = Math.max(MAX_SCHEMA_LENGTH, text.length)
  // Shaping can add to the length, and then more must be cut. Only references can be.
  for (let room = limit; ; room *= 0.9) {
    const published = JSON.stringify(shape(inlineRefs(source, room)))
    if (!text.includes('"$ref"') || published.length <= limit || room < limit / 2) {
      // Through JSON, so that it shares no list with a source that may change.
      return JSON.parse(published)
    }
  }
}

/** A schema is known by its text: it may be written inline, or be changed in place. */
function publisher(side: Side, shape: Shape): (schema: BuiltSchema) => JsonSchema {
  const byText = new Map<string, JsonSchema>()
  const withoutGeneratedDefaults = new WeakSet<BuiltSchema>()
  return (schema) => {
    const isFromLibrary = isStandard(schema)
    const source = toJsonSchema(schema, side)
    if (isFromLibrary && !withoutGeneratedDefaults.has(schema)) {
      dropGeneratedDefaults(source, () => convertAfresh(schema, side))
      withoutGeneratedDefaults.add(schema)
    }
    const key = `${isFromLibrary} ${JSON.stringify(source)}`
    if (!byText.has(key)) {
      if (byText.size >= MAX_REMEMBERED) byText.clear()
      byText.set(
        key,
        publish(source, (json) => shape(json, isFromLibrary)),
      )
    }
    return byText.get(key)!
  }
}

export const publishInput = /* @__PURE__ */ publisher('input', (json, isFromLibrary) => {
  if (!takesObjects(json)) {
    throw new Error('the input must be an object. Make the value one of its fields.')
  }
  const flat = flattenRoot(json, isFromLibrary)
  return { ...flat, type: 'object', properties: flat.properties ?? {} }
})

export const publishOutput = /* @__PURE__ */ publisher('output', (json) => ({
  ...(json.type === 'object' && { type: 'object' }),
  anyOf: [json, FAILURE],
}))
