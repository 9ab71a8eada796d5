import type { JsonSchema } from '@toolmount/core'

/** The control for one schema. */
export type Field = { schema: JsonSchema } & (
  | { kind: 'text' | 'number' | 'json' }
  | { kind: 'choice'; options: unknown[] }
  | { kind: 'group'; properties: [string, JsonSchema][]; required: string[] }
  | { kind: 'list'; item: JsonSchema }
)

/** Past these, typing is quicker than scrolling, and the form stays small. */
const MAX_OPTIONS = 200
const MAX_PROPERTIES = 60

// Hand-written schemas have slips, such as `required: true`, and reach the agent as they are.
const listOf = <Item>(value?: Item[]): Item[] | undefined =>
  Array.isArray(value) ? value : undefined

function withoutNull({ anyOf, ...schema }: JsonSchema): JsonSchema {
  const branches = listOf(anyOf)?.filter((branch) => branch?.type !== 'null')
  if (branches?.length === 1) return withoutNull({ ...branches[0], ...schema })
  const types = [schema.type].flat().filter((type) => type !== 'null')
  return { ...schema, anyOf, type: types.length === 1 ? types[0] : undefined }
}

/** What has no plain control, such as a union or a record, is typed as JSON. */
export function fieldOf(published: JsonSchema): Field {
  const schema = withoutNull(Object(published))
  const { type, items } = schema
  const branches = listOf(schema.anyOf ?? schema.oneOf ?? schema.allOf)
  const options =
    'const' in schema
      ? [schema.const]
      : type === 'boolean'
        ? [true, false]
        : branches?.every((branch) => 'const' in Object(branch))
          ? branches.map((branch) => branch.const)
          : listOf(schema.enum)
  if (options && options.length <= MAX_OPTIONS) return { kind: 'choice', schema, options }
  if (type === 'string') return { kind: 'text', schema }
  if (type === 'number' || type === 'integer') return { kind: 'number', schema }
  if (branches) return { kind: 'json', schema }

  const properties = Object.entries(schema.properties ?? {})
  const isRecord = !properties.length && (schema.additionalProperties || schema.patternProperties)
  if (schema.properties && !isRecord && properties.length <= MAX_PROPERTIES) {
    return { kind: 'group', schema, properties, required: listOf(schema.required) ?? [] }
  }
  if (items && !Array.isArray(items) && !schema.prefixItems) {
    return { kind: 'list', schema, item: items }
  }
  return { kind: 'json', schema }
}
