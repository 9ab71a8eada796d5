import { MAX_PATHS, repair, type Repair } from '../schema/repair.js'
import { toJsonSchema } from '../schema/toJsonSchema.js'
import type { BuiltSchema, Validation } from '../schema/types.js'
import { validate } from '../schema/validate.js'
import { ToolError } from '../shared/ToolError.js'
import { isRecord } from '../shared/values.js'
import type { Call } from './Call.js'
import type { CallInput } from './CallInput.js'
import { checkSize } from './checkSize.js'
import { invalidInput } from './invalid.js'

const MANY_VALUES = 10_000
export const EXPECTED_OBJECT = 'Expected an object of named arguments.'
export const EXPECTED_DATE =
  'Expected a date and time with an offset, such as 2030-01-31T09:30:00Z.'

/** `refusal` is the verdict on what was sent, if that has been validated. */
async function parseRepaired(
  call: Call,
  schema: BuiltSchema,
  { value, repaired, badDates }: Repair,
  refusal?: Validation,
): Promise<CallInput> {
  call.noteRepairs(repaired)
  checkSize(value)
  if (!isRecord(value)) {
    throw invalidInput([{ path: '', message: EXPECTED_OBJECT }])
  }
  const isUnchanged = value === call.arrival.input
  const result = (isUnchanged && refusal) || (await validate(schema, value))
  if (!result.issues) return { sent: value, value: result.value }
  // The library would ask for a `Date`, which an agent cannot send.
  const dates = new Set(badDates)
  throw invalidInput(
    result.issues.map((issue) =>
      dates.has(issue.path) ? { ...issue, message: EXPECTED_DATE } : issue,
    ),
  )
}

/** Valid input goes through untouched. Invalid input gets one pass of repair. */
export async function parseInput(call: Call): Promise<CallInput> {
  const schema = call.declaration.description?.input
  if (!schema) throw new ToolError('unavailable', 'This tool cannot be used at present.')
  const sent = call.arrival.input ?? {}
  const mend = (): Repair => repair(toJsonSchema(schema, 'input'), sent, checkSize)
  // A library takes seconds to word an issue for each item of a long list, so that is mended first.
  const mended = checkSize(sent) > MANY_VALUES ? mend() : undefined
  if (!isRecord(sent) || mended?.repaired.length === MAX_PATHS) {
    return parseRepaired(call, schema, mended ?? mend())
  }
  // Not awaited unless it has to be: a step that is ready at once needs no timer.
  const validation = validate(schema, sent)
  const result = validation instanceof Promise ? await validation : validation
  if (!result.issues) return { sent, value: result.value }
  return parseRepaired(call, schema, mended ?? mend(), result)
}
