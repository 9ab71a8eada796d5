import type { StandardJSONSchemaV1 } from '@standard-schema/spec'
import { isStandard } from './buildSchema.js'
import type { BuiltSchema, JsonSchema } from './types.js'

export type Side = 'input' | 'output'

/** The comment tells repair that the handler wants a `Date`. It is never published. */
export const DATE: JsonSchema = { type: 'string', format: 'date-time', $comment: 'Date' }

interface ZodNode {
  zodSchema: { _zod: { def: { type: string } } }
  jsonSchema: JsonSchema
}

/** For each library: describe dates, and pass over checks that only validation can make. */
const LIBRARY_OPTIONS: Record<string, Record<string, unknown>> = {
  zod: {
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }: ZodNode) {
      const { type } = zodSchema._zod.def
      if (type === 'date') Object.assign(jsonSchema, DATE)
      if (/^(bigint|symbol|map|set|function|custom)$/.test(type) && !jsonSchema.type) {
        throw new Error(`JSON has no ${type}. Use a JSON type and transform it.`)
      }
    },
  },
  valibot: {
    overrideSchema: (node: { valibotSchema: { type: string } }) =>
      node.valibotSchema.type === 'date' ? { ...DATE } : undefined,
    overrideAction: (node: { jsonSchema: JsonSchema }) => node.jsonSchema,
  },
  arktype: {
    fallback: { date: () => DATE, predicate: (node: { base: JsonSchema }) => node.base },
  },
}

export function toJsonSchema(schema: BuiltSchema, side: Side): JsonSchema {
  if (!isStandard(schema)) return schema
  const { jsonSchema, vendor } = schema['~standard'] as Partial<StandardJSONSchemaV1.Props>
  if (!jsonSchema) {
    throw new Error(
      `this ${vendor} schema has no JSON Schema. Wrap it in ${
        vendor === 'zod' ? 'fromZod() from @toolmount/core/zod' : 'toStandardJsonSchema()'
      }.`,
    )
  }
  return jsonSchema[side]({ target: 'draft-2020-12', libraryOptions: LIBRARY_OPTIONS[vendor!] })
}
