import type { JsonSchema } from '../schema/types.js'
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
