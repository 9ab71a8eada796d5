import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec'
import { ignoreOverride, zodToJsonSchema } from 'zod-to-json-schema'
import { toJSONSchema, type $ZodType } from 'zod/v4/core'
import { applyFlags } from './schema/patterns.js'
import { DATE, type Side } from './schema/toJsonSchema.js'
import type { JsonSchema } from './schema/types.js'

type Zod3Schema = Parameters<typeof zodToJsonSchema>[0]

function convertZod3(schema: Zod3Schema, side: Side): Record<string, unknown> {
  return zodToJsonSchema(schema, {
    pipeStrategy: side,
    effectStrategy: side === 'input' ? 'input' : 'any',
    // zod 3 strips unknown keys by default; it does not refuse them.
    removeAdditionalStrategy: 'strict',
    allowedAdditionalProperties: undefined,
    override(definition) {
      const { typeName, description } = definition as { typeName: string; description?: string }
      if (typeName === 'ZodDate') return { ...DATE, ...(description && { description }) } as object
      if (/^Zod(BigInt|Symbol|Map|Set|Function)$/.test(typeName)) {
        const type = typeName.slice(3).toLowerCase()
        throw new Error(`JSON has no ${type}. Use a JSON type and transform it.`)
      }
      return ignoreOverride
    },
    postProcess(json, definition) {
      const { checks = [] } = definition as { checks?: { regex?: RegExp }[] }
      for (const { regex } of checks) applyFlags(json as JsonSchema, regex)
      return json
    },
  })
}

/** Adapts a schema of zod 3, zod/mini or zod 4.0 to 4.1, which cannot describe themselves. */
export function fromZod<Input, Output>(
  schema: StandardSchemaV1<Input, Output>,
): StandardSchemaV1<Input, Output> & StandardJSONSchemaV1<Input, Output> {
  const converter = (io: Side) => (options: StandardJSONSchemaV1.Options) =>
    '_zod' in schema
      ? toJSONSchema(schema as unknown as $ZodType, { ...options.libraryOptions, io })
      : convertZod3(schema as unknown as Zod3Schema, io)
  return {
    '~standard': {
      version: 1,
      vendor: 'zod',
      validate: (value) => schema['~standard'].validate(value),
      jsonSchema: { input: converter('input'), output: converter('output') },
    },
  }
}
