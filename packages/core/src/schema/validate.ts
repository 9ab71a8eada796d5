import type { StandardSchemaV1 } from '@standard-schema/spec'
import { isRecord, messageOf } from '../shared/values.js'
import { isStandard } from './buildSchema.js'
import { MAX_FOUND_ISSUES, tooMuchToCheck } from './limits.js'
import type { BuiltSchema, Validation } from './types.js'

export type { Validation }

let plain: typeof import('./plain/validateJsonSchema.js') | undefined

interface LibraryIssue extends StandardSchemaV1.Issue {
  expected?: unknown
  // What each branch of a union expected, as zod 4, zod 3 and Valibot keep it.
  errors?: LibraryIssue[][]
  unionErrors?: { issues: LibraryIssue[] }[]
  issues?: LibraryIssue[]
}

/** What zod and Valibot say of a union, which gives an agent nothing to act on. */
const STOCK_MESSAGE = /^Invalid (input$|type: Expected)/

const pathOf = ({ path = [] }: LibraryIssue): string =>
  Array.from(path, (step) => String(typeof step === 'object' ? step.key : step)).join('.')

function explain(issue: LibraryIssue): string {
  const branches = issue.unionErrors?.map(({ issues }) => issues) ?? issue.errors
  const causes = branches?.flatMap((branch) => branch.slice(0, 1)) ?? issue.issues
  if (!causes?.length || !STOCK_MESSAGE.test(issue.message)) return issue.message
  const reasons = causes.map((cause) => [pathOf(cause), cause.message].filter(Boolean).join(': '))
  return `No choice fits. ${[...new Set(reasons)].join('; or ')}`
}

const wantsNothing = (issue?: LibraryIssue): boolean =>
  !issue?.path?.length && (issue?.expected === 'void' || issue?.expected === 'undefined')

/** zod spreads a list's issues into arguments, and some 100,000 of them overflow the stack. */
function readOverflow(thrown: unknown): Validation {
  if (!/call stack|too many (function )?arguments/i.test(messageOf(thrown))) throw thrown
  return tooMuchToCheck()
}

function validateStandard(
  schema: StandardSchemaV1,
  value: unknown,
): Validation | Promise<Validation> {
  function read(result: StandardSchemaV1.Result<unknown>): Validation | Promise<Validation> {
    if (!result.issues) return { value: result.value }
    // `{}` is the only way in which an agent can send nothing to a schema such as `z.void()`.
    if (wantsNothing(result.issues[0]) && isRecord(value) && !Object.keys(value).length) {
      return validateStandard(schema, undefined)
    }
    return {
      issues: Array.from(result.issues)
        .slice(0, MAX_FOUND_ISSUES)
        .map((issue) => ({
          path: pathOf(issue),
          message: explain(issue),
        })),
    }
  }
  const result = schema['~standard'].validate(value)
  return result instanceof Promise ? result.then(read, readOverflow) : read(result)
}

/** Answers at once where it can, so that a draft's issues keep up with typing. */
export function validate(schema: BuiltSchema, value: unknown): Validation | Promise<Validation> {
  if (isStandard(schema)) return validateStandard(schema, value)
  if (plain) return plain.validateJsonSchema(schema, value)
  return loadValidator().then(() => validate(schema, value))
}

/** What the schema does not declare is left out of the value, whichever kind of schema it is. */
export async function validateOutput(schema: BuiltSchema, value: unknown): Promise<Validation> {
  if (isStandard(schema)) return validateStandard(schema, value)
  await loadValidator()
  return plain!.validateJsonOutput(schema, value)
}

/** Loads the validator for plain JSON Schema. After a failure the next use tries again. */
export async function loadValidator(): Promise<void> {
  try {
    plain ??= await import('./plain/validateJsonSchema.js')
  } catch (cause) {
    throw new Error('The validator could not be loaded: check the connection and try again.', {
      cause,
    })
  }
}
