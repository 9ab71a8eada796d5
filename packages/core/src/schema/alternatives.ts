import { fieldSchemas, itemSchema } from './childSchemas.js'
import { resolveRef } from './resolveRef.js'
import type { JsonSchema, Subschema } from './types.js'

/** Every schema that may describe one value: those given, their references and their branches. */
export function alternatives(root: JsonSchema, given: (Subschema | undefined)[]): JsonSchema[] {
  const found = new Set<JsonSchema>()
  function add(part: Subschema | undefined): void {
    const schema = part === true ? {} : part
    if (!schema || found.has(schema)) return
    found.add(schema)
    const { $ref, allOf = [], anyOf = [], oneOf = [] } = schema
    if ($ref) add(resolveRef(root, $ref))
    for (const branch of [...allOf, ...anyOf, ...oneOf]) add(branch)
  }
  given.forEach(add)
  return [...found]
}

/** The same for a field or an item of the value that `parents` describe. */
export const alternativesAt = (
  root: JsonSchema,
  parents: JsonSchema[],
  key: string | number,
): JsonSchema[] =>
  alternatives(
    root,
    parents.flatMap((parent) =>
      typeof key === 'number' ? [itemSchema(parent, key)] : fieldSchemas(parent, key),
    ),
  )
