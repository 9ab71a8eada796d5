import type { StandardSchemaV1 } from '@standard-schema/spec'
import type { Issue } from '../types.js'
import { isStandard } from './buildSchema.js'
import type { BuiltSchema } from './types.js'

export type Validation = { value: unknown; issues?: undefined } | { issues: Issue[] }

let plain: typeof import('./validateJsonSchema.js') | undefined

function fromStandard(result: StandardSchemaV1.Result<unknown>): Validation {
  if (!result.issues) return { value: result.value }
  return {
    issues: Array.from(result.issues, ({ path = [], message }) => ({
      path: Array.from(path, (step) => String(typeof step === 'object' ? step.key : step)).join(
        '.',
      ),
      message,
    })),
  }
}

/** Answers at once where it can, so that a draft's issues keep up with typing. */
export function validate(schema: BuiltSchema, value: unknown): Validation | Promise<Validation> {
  if (isStandard(schema)) {
    const result = schema['~standard'].validate(value)
    return result instanceof Promise ? result.then(fromStandard) : fromStandard(result)
  }
  if (plain) return plain.validateJsonSchema(schema, value)
  return import('./validateJsonSchema.js').then(
    (loaded) => (plain = loaded).validateJsonSchema(schema, value),
    (cause) => {
      throw new Error('The validator could not be loaded: check the connection and try again.', {
        cause,
      })
    },
  )
}
