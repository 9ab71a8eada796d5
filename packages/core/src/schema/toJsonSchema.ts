import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec'
import { isStandard } from './buildSchema.js'
import { libraryOptions, type Side } from './libraryOptions.js'
import type { BuiltSchema, JsonSchema } from './types.js'

const converted = /* @__PURE__ */ new WeakMap<BuiltSchema, { [side in Side]?: JsonSchema }>()

export function convertAfresh(schema: StandardSchemaV1, side: Side): JsonSchema {
  const { jsonSchema, vendor } = schema['~standard'] as Partial<StandardJSONSchemaV1.Props>
  if (!jsonSchema) {
    throw new Error(
      `this ${vendor} schema has no JSON Schema. Wrap it in ${
        vendor === 'zod' ? 'fromZod() from @toolmount/core/zod' : 'toStandardJsonSchema()'
      }.`,
    )
  }
  return jsonSchema[side]({
    target: 'draft-2020-12',
    libraryOptions: libraryOptions(vendor!, side),
  })
}

/** The whole schema as JSON Schema, with its references. A library is asked only once. */
export function toJsonSchema(schema: BuiltSchema, side: Side): JsonSchema {
  if (!isStandard(schema)) return schema
  const sides = converted.get(schema) ?? {}
  converted.set(schema, sides)
  return (sides[side] ??= convertAfresh(schema, side))
}
