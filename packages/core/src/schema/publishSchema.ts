// The schema that an agent is shown, in a form that model providers take.
import { isRecord } from '../shared/values.js'
import { isStandard } from './buildSchema.js'
import { flattenRoot, takesObjects } from './flattenRoot.js'
import { canMerge, mapSubschemas, resolveRef, toCurrentDraft } from './jsonSchema.js'
import { convertAfresh, toJsonSchema, type Side } from './toJsonSchema.js'
import type { BuiltSchema, JsonSchema, Subschema } from './types.js'

/** The characters of JSON that a published schema may take, unless its source is itself longer. */
export const MAX_SCHEMA_LENGTH = 32_768

const NOISE = /^(\$(schema|defs|id|comment|\w*[aA]nchor)|id|definitions|components)$/
const DATA = /^(const|enum|default|examples)$/

/** ArkType's is a function, and the keys are those of zod 3, zod 4 and Valibot. */
const isLibrarySchema = (value: unknown): boolean =>
  typeof value === 'function' ||
  (isRecord(value) && ('_def' in value || '_zod' in value || '~run' in value))

function refuse(): never {
  throw new Error('this is not JSON Schema. Pass one whole schema, such as z.object({...}).')
}

/** One level of a schema as model providers take it, without what only costs tokens. */
function toPublishedForm(source: JsonSchema): JsonSchema {
  if (isLibrarySchema(source)) refuse()
  const schema = toCurrentDraft(source)
  for (const [keyword, value] of Object.entries(schema)) {
    if (DATA.test(keyword) || keyword === 'properties') continue
    if (isLibrarySchema(value)) refuse()
    const isSafeBound = value === Number.MAX_SAFE_INTEGER || value === Number.MIN_SAFE_INTEGER
    if (isSafeBound || NOISE.test(keyword)) delete schema[keyword]
  }
  return schema
}

/** How often a recursive part is repeated inside itself. */
const MAX_REPEATS = 2
/** How many references are followed, one inside another. */
const MAX_NESTING = 32

/** A reference, and what stands in its place for as long as it is not inlined. */
interface Link {
  stub: JsonSchema
  content: Subschema
  /** The references that lead here, this one last. */
  trail: string[]
}

const lengthOf = (schema: Subschema): number => JSON.stringify(schema).length

/** OpenAI refuses a list with no `items`. */
function withItems(schema: JsonSchema): JsonSchema {
  if (schema.type?.includes('array')) schema.items ??= {}
  return schema
}

/** A cut part takes more values than the whole one, and these keywords would then take fewer. */
function loosen(schema: JsonSchema): JsonSchema {
  const { oneOf, not, maxContains, unevaluatedProperties, unevaluatedItems, ...rest } = schema
  const { if: condition, then, else: otherwise, ...loose } = rest
  return oneOf ? { anyOf: oneOf, ...loose } : loose
}

/**
 * Inlines references, which several models reject. The shallowest go first, for as long as the
 * result fits in `maxLength` characters. The others are cut down to their type.
 */
function inlineRefs(root: JsonSchema, maxLength: number): JsonSchema {
  const links: Link[] = []
  const stubs = new Map<Subschema, Subschema | undefined>()

  function copy(source: Subschema, trail: string[]): Subschema {
    if (typeof source !== 'function' && !isRecord(source)) return source
    const schema = toPublishedForm(source)
    const { $ref, ...own } = schema
    if (!$ref) return withItems(mapSubschemas(own, (part) => copy(part, trail)))

    const found = resolveRef(root, $ref)
    if (found === false) return false
    const target = found === true ? {} : toPublishedForm(found)
    if (!canMerge(target, own))
      return copy({ ...own, allOf: [{ $ref }, ...(own.allOf ?? [])] }, trail)
    const stub = withItems({ type: target.type, description: own.description })
    stubs.set(stub, undefined)
    links.push({ stub, content: { ...target, ...own }, trail: [...trail, $ref] })
    return stub
  }

  const top = copy(root, ['#'])
  if (!links.length) return top as JsonSchema

  let length = lengthOf(top)
  const tooLong = new Set<string | undefined>()
  // `copy` adds to the list while it is read, which makes the walk breadth-first.
  for (const { stub, content, trail } of links) {
    const repeats = trail.length - new Set(trail).size
    if (repeats > MAX_REPEATS || trail.length > MAX_NESTING || tooLong.has(trail.at(-1))) continue
    const known = links.length
    const inlined = copy(content, trail)
    const growth = Math.max(lengthOf(inlined) - lengthOf(stub), 1)
    if (length + growth <= maxLength) {
      length += growth
      stubs.set(stub, inlined)
    } else {
      tooLong.add(trail.at(-1))
      links.length = known
    }
  }

  let cuts = 0
  function assemble(part: Subschema): Subschema {
    const inlined = stubs.get(part)
    if (inlined !== undefined) return assemble(inlined)
    if (!isRecord(part)) return part
    const cutsBefore = cuts
    if (stubs.has(part)) cuts++
    const schema = mapSubschemas(part, assemble)
    return cuts > cutsBefore ? loosen(schema) : schema
  }
  return assemble(top) as JsonSchema
}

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
function dropGeneratedDefaults(json: JsonSchema, convertAgain: () => JsonSchema): JsonSchema {
  if (MAY_BE_GENERATED.test(JSON.stringify(json))) dropDifferences(json, convertAgain())
  return json
}

const MAX_REMEMBERED = 200

/** A failure, or a success that comes without the handler's value. */
const OWN_ANSWER: JsonSchema = {
  type: 'object',
  properties: { ok: { type: 'boolean' }, code: { type: 'string' }, error: { type: 'string' } },
  required: ['ok'],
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
  anyOf: [json, OWN_ANSWER],
}))
