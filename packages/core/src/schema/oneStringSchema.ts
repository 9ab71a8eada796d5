import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec'

/**
 * The input of Toolmount's own tools. As plain JSON Schema it would make every app fetch the
 * validator, and a commit could then fail for want of a network before its handler saw it.
 */
export function oneStringSchema(
  name: string,
  { description, required }: { description: string; required: boolean },
): StandardSchemaV1 & StandardJSONSchemaV1 {
  const convert = () => ({
    type: 'object',
    properties: { [name]: { type: 'string', description } },
    ...(required && { required: [name] }),
  })
  return {
    '~standard': {
      version: 1,
      vendor: 'toolmount',
      jsonSchema: { input: convert, output: convert },
      validate(value) {
        const given = (value as Record<string, unknown>)[name]
        return typeof given === 'string' || (given === undefined && !required)
          ? { value }
          : { issues: [{ path: [name], message: `Expected a string. ${description}` }] }
      },
    },
  }
}
