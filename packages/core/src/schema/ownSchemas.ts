// The inputs that Toolmount defines itself. As plain JSON Schema they would make every app fetch
// the validator, and a commit could then fail for want of a network before its handler saw it.
import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec'
import type { JsonSchema } from './types.js'

type OwnSchema = StandardSchemaV1 & StandardJSONSchemaV1

export const ownSchema = (
  toJson: () => JsonSchema,
  validate: StandardSchemaV1.Props['validate'],
): OwnSchema => ({
  '~standard': {
    version: 1,
    vendor: 'toolmount',
    jsonSchema: { input: toJson, output: toJson },
    validate,
  },
})

export const NO_INPUT = /* @__PURE__ */ ownSchema(
  () => ({}),
  (value) => ({ value }),
)

export function oneStringSchema(
  name: string,
  { description, required }: { description: string; required: boolean },
): OwnSchema {
  const properties = { [name]: { type: 'string', description } }
  return ownSchema(
    () => ({ type: 'object', properties, ...(required && { required: [name] }) }),
    (value) => {
      const given = (value as Record<string, unknown>)[name]
      return typeof given === 'string' || (given === undefined && !required)
        ? { value }
        : { issues: [{ path: [name], message: `Expected a string. ${description}` }] }
    },
  )
}
