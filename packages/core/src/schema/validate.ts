import type { StandardSchemaV1 } from '@standard-schema/spec'
import type { Issue } from '../types.js'
import { isStandard } from './buildSchema.js'
import type { BuiltSchema } from './types.js'

export type Validation = { value: unknown; issues?: undefined } | { issues: Issue[] }

let plain: typeof import('./validateJsonSchema.js') | undefined

/** zod keeps what each branch of a union expected, in `errors` (4) or `unionErrors` (3). */
interface LibraryIssue extends StandardSchemaV1.Issue {
  errors?: LibraryIssue[][]
  unionErrors?: { issues: LibraryIssue[] }[]
}

const pathOf = ({ path = [] }: LibraryIssue): string =>
  Array.from(path, (step) => String(typeof step === 'object' ? step.key : step)).join('.')

/** A union's own message is only "Invalid input", which gives an agent nothing to act on. */
function explain(issue: LibraryIssue): string {
  const branches = issue.unionErrors?.map(({ issues }) => issues) ?? issue.errors
  if (issue.message !== 'Invalid input' || !branches?.length) return issue.message
  const reasons = branches.flatMap((branch) =>
    branch.slice(0, 1).map((first) => [pathOf(first), first.message].filter(Boolean).join(': ')),
  )
  return `No choice fits. ${[...new Set(reasons)].join('; or ')}`
}

function fromStandard(result: StandardSchemaV1.Result<unknown>): Validation {
  if (!result.issues) return { value: result.value }
  return {
    issues: Array.from(result.issues, (issue) => ({
      path: pathOf(issue),
      message: explain(issue),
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
  return loadValidator().then(() => validate(schema, value))
}

/** Loads the validator for plain JSON Schema. After a failure the next use tries again. */
export async function loadValidator(): Promise<void> {
  try {
    plain ??= await import('./validateJsonSchema.js')
  } catch (cause) {
    throw new Error('The validator could not be loaded: check the connection and try again.', {
      cause,
    })
  }
}
