// Which parts of a JSON Schema describe a value.
import { isRecord } from '../shared/values.js'
import { allowedValues, fieldSchemas, resolveRef } from './jsonSchema.js'
import type { JsonSchema, Subschema } from './types.js'

export function itemSchema({ prefixItems, items }: JsonSchema, at: number): Subschema | undefined {
  return prefixItems?.[at] ?? (Array.isArray(items) ? items[at] : items)
}

export const joinPath = (key: string | number, path: string): string =>
  path ? `${key}.${path}` : `${key}`

/**
 * Every schema that may describe one value: those given, their references and their branches.
 * `choose` narrows the branches of each union.
 */
export function alternatives(
  root: JsonSchema,
  given: (Subschema | undefined)[],
  choose = (branches: JsonSchema[]): JsonSchema[] => branches,
): JsonSchema[] {
  const found = new Set<JsonSchema>()
  function add(part: Subschema | undefined): void {
    const schema = part === true ? {} : part
    if (!schema || found.has(schema)) return
    found.add(schema)
    const { $ref, allOf = [], anyOf = [], oneOf = [] } = schema
    if ($ref) add(resolveRef(root, $ref))
    for (const branch of [...allOf, ...choose(anyOf), ...choose(oneOf)]) add(branch)
  }
  given.forEach(add)
  return [...found]
}

/** The schemas that `parents` give one of their fields or items. */
export const partsAt = (parents: JsonSchema[], key: string | number): (Subschema | undefined)[] =>
  parents.flatMap((parent) =>
    typeof key === 'number' ? [itemSchema(parent, key)] : fieldSchemas(parent, key),
  )

/** The alternatives for a field or an item of the value that `parents` describe. */
export const alternativesAt = (
  root: JsonSchema,
  parents: JsonSchema[],
  key: string | number,
): JsonSchema[] => alternatives(root, partsAt(parents, key))

/** Whether one of an object's schemas names this key, or admits it by a pattern or as an extra. */
export const admitsKey = (schemas: JsonSchema[], key: string): boolean =>
  schemas.some((schema) => schema.unevaluatedProperties || fieldSchemas(schema, key).some(Boolean))

export const declaredKeys = (schemas: JsonSchema[]): string[] => [
  ...new Set(schemas.flatMap(({ properties = {} }) => Object.keys(properties))),
]

export function hasType(value: unknown, type: string | string[]): boolean {
  if (Array.isArray(type)) return type.some((each) => hasType(value, each))
  if (type === 'integer') return Number.isInteger(value)
  if (type === 'array') return Array.isArray(value)
  if (type === 'object') return isRecord(value)
  return type === 'null' ? value === null : typeof value === type
}

/** Checks the value's own type and enum, and nothing beneath it. */
export function fitsShallowly(schema: JsonSchema, value: unknown): boolean {
  if (schema.type && !hasType(value, schema.type)) return false
  const allowed = allowedValues(schema)
  if (!allowed || (typeof value === 'object' && value !== null)) return true
  return allowed.includes(value)
}
