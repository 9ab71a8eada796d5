// What the lint reads in a tool's schema: its parameters and its faults.
import { mapSubschemas } from '../schema/jsonSchema.js'
import { hasLookaround } from '../schema/patterns.js'
import type { JsonSchema, Subschema } from '../schema/types.js'
import { isRecord } from '../shared/values.js'

export interface Parameter {
  name: string
  /** Such as `items[].quantity`. */
  path: string
  description?: string
  /** It has one possible value, as a union's tag does, so it explains itself. */
  constant: boolean
  schema: JsonSchema
}

export const branchesOf = ({ anyOf, oneOf, allOf }: JsonSchema): JsonSchema[] =>
  [anyOf, oneOf, allOf].flat().filter((branch) => isRecord(branch))

/** Schema libraries put the description of a nullable field on one of its branches. */
const descriptionOf = (schema: JsonSchema): string | undefined =>
  (typeof schema.description === 'string' && schema.description.trim()) ||
  branchesOf(schema).map(descriptionOf).find(Boolean)

/** Every named field of a published schema, at any depth. */
export function parametersOf(schema: JsonSchema | undefined, parent = ''): Parameter[] {
  if (!isRecord(schema)) return []
  const fields = Object.entries(schema.properties ?? {}).flatMap(([name, value]) => {
    const field: JsonSchema = isRecord(value) ? value : {}
    const path = parent ? `${parent}.${name}` : name
    const constant = 'const' in field || field.enum?.length === 1
    return [
      { name, path, description: descriptionOf(field), constant, schema: field },
      ...parametersOf(field, path),
    ]
  })
  const items = [schema.items, schema.prefixItems].flat()
  return [
    ...fields,
    ...items.flatMap((item) => parametersOf(item, `${parent}[]`)),
    ...branchesOf(schema).flatMap((branch) => parametersOf(branch, parent)),
  ]
}

const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null']
const REFUSED_AT_ROOT = ['anyOf', 'oneOf', 'allOf', 'enum', 'not']
const BOUND = /^((exclusiveM|m)(in|ax)(imum|Length|Items|Properties|Contains)|multipleOf)$/

function compiles(pattern: string): boolean {
  try {
    return !!new RegExp(pattern, 'u')
  } catch {
    return false
  }
}

function* faultsOf(schema: JsonSchema): Iterable<string> {
  const types = [schema.type ?? []].flat()
  for (const type of types.filter((each) => !TYPES.includes(each))) {
    yield `JSON Schema has no type "${type}". Use one of ${TYPES.join(', ')}.`
  }
  if (types.includes('array') && schema.items === undefined) {
    yield 'OpenAI refuses a whole request for a list with no "items". Describe its items.'
  }
  for (const [keyword, value] of Object.entries(schema)) {
    if (BOUND.test(keyword) && value !== undefined && typeof value !== 'number') {
      yield `"${keyword}" is ${JSON.stringify(value)}. Make it a number.`
    }
  }
  for (const pattern of [schema.pattern, ...Object.keys(schema.patternProperties ?? {})]) {
    if (typeof pattern === 'string' && !compiles(pattern)) {
      yield `The pattern ${pattern} is not a JavaScript regular expression with the "u" flag. Rewrite it.`
    }
  }
}

/** What makes a listed schema invalid, or one that model providers refuse. */
export function findSchemaFaults(root: JsonSchema): string[] {
  const faults = REFUSED_AT_ROOT.filter((keyword) => root[keyword] !== undefined).map(
    (keyword) =>
      `Model providers refuse a whole request for "${keyword}" at a schema's root. Make the root one object.`,
  )
  function visit(part: Subschema): Subschema {
    if (isRecord(part)) {
      faults.push(...faultsOf(part))
      mapSubschemas(part, visit)
    } else if (typeof part !== 'boolean' && part !== undefined) {
      faults.push(`${JSON.stringify(part)} stands where a schema belongs. Write { "type": ... }.`)
    }
    return part
  }
  visit(root)
  return faults
}

/** What is valid in a parameter's schema, and yet makes one provider refuse a whole request. */
export function* findRefusals(schema: JsonSchema, strict = false): Iterable<string> {
  if (schema.const === '' || (Array.isArray(schema.enum) && schema.enum.includes(''))) {
    yield 'an empty enum value, which Gemini refuses. Name that value, or make the parameter optional.'
  }
  if (hasLookaround(schema.pattern)) {
    yield 'a lookahead or lookbehind in its pattern, which OpenAI refuses. Check that part in a refinement.'
  }
  if (strict && (schema.exclusiveMinimum ?? schema.exclusiveMaximum) !== undefined) {
    yield 'an exclusive bound, which Gemini refuses. Use "minimum" or "maximum".'
  }
  for (const part of [...branchesOf(schema), schema.items, schema.prefixItems].flat()) {
    if (isRecord(part)) yield* findRefusals(part, strict)
  }
}
