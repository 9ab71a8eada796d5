import { isRecord } from '../../shared/values.js'
import { resolveRef } from '../resolveRef.js'
import type { JsonSchema, Subschema } from '../types.js'
import { canMerge, mapSubschemas } from './subschemas.js'
import { toPublishedForm } from './toPublishedForm.js'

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
export function inlineRefs(root: JsonSchema, maxLength: number): JsonSchema {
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
