// Reads an agent's input: its size, its repair and its schema.
import { areUnread, EXPECTED_DATE, findLosses, strayIssue } from '../schema/losses.js'
import { repair, repairWithKeys } from '../schema/repair.js'
import { toJsonSchema } from '../schema/toJsonSchema.js'
import { validate } from '../schema/validate.js'
import { ToolError } from '../shared/ToolError.js'
import { isRecord } from '../shared/values.js'
import type { Call } from './Call.js'
import type { CallInput } from './CallInput.js'
import { invalidInput, MAX_ISSUES } from './failure.js'

const MAX_BYTES = 1024 * 1024
const MAX_DEPTH = 64

function refuse(message: string): never {
  throw new ToolError('invalid_input', `Invalid input: ${message}`, {
    issues: [{ path: '', message }],
  })
}

const refuseSize = (): never => refuse('too large; expected at most 1 MB as JSON.')

/** Refuses input past the limits before any schema sees it. */
export function checkSize(input: unknown): void {
  // Each value takes a byte at least, so the walk ends early on a huge or cyclic input.
  let values = 0
  function walk(value: unknown, depth: number): void {
    if (++values > MAX_BYTES) refuseSize()
    if (typeof value === 'bigint') refuse('expected JSON, which has no BigInt.')
    if (typeof value !== 'object' || value === null) return
    if (depth > MAX_DEPTH) refuse(`nested too deep; expected at most ${MAX_DEPTH} levels.`)
    for (const each of Object.values(value)) walk(each, depth + 1)
  }
  walk(input, 1)

  // A UTF-16 unit is one to three bytes, so most input needs no encoding to be measured.
  const json = JSON.stringify(input) ?? ''
  if (json.length * 3 > MAX_BYTES && new Blob([json]).size > MAX_BYTES) refuseSize()
}

export const EXPECTED_OBJECT = 'Expected an object of named arguments.'

interface ParseOptions {
  /** The keys that the schema strips are left for the caller to name. */
  namesStrays?: boolean
  /** Turns the repaired input into what the schema validates. */
  resolve?(input: CallInput['sent']): Promise<CallInput['sent']>
}

/** Repairs the input, validates it, and refuses what the schema would lose. */
export async function parseInput(call: Call, options: ParseOptions = {}): Promise<CallInput> {
  const { namesStrays, resolve } = options
  const schema = call.declaration.description?.input
  if (!schema) throw new ToolError('unavailable', 'This tool cannot be used at present.')
  const given = call.arrival.input ?? {}
  checkSize(given)

  // Repair comes first, since a schema that coerces or has defaults takes a misspelling in silence.
  const mend = namesStrays ? repair : repairWithKeys
  const {
    value: mended,
    repaired,
    badDates,
  } = mend(toJsonSchema(schema, 'input'), given, checkSize)
  call.noteRepairs(repaired)
  if (repaired.length) checkSize(mended)
  if (!isRecord(mended)) throw invalidInput([{ path: '', message: EXPECTED_OBJECT }])

  // With no repair the two differ only in dates, which a schema may read from text by itself.
  let sent = repaired.length ? mended : (given as typeof mended)
  if (resolve) sent = await resolve(mended)
  // Not awaited unless it has to be: a step that is ready at once needs no timer.
  const validation = validate(schema, sent)
  let result = validation instanceof Promise ? await validation : validation
  if (result.issues && sent === given && sent !== mended)
    result = await validate(schema, (sent = mended))
  if (result.issues) {
    // The library would ask for a `Date`, which an agent cannot send.
    throw invalidInput(
      result.issues.map((issue) =>
        badDates.includes(issue.path) ? { ...issue, message: EXPECTED_DATE } : issue,
      ),
    )
  }

  const losses = findLosses(schema, sent, result.value)
  if (losses.coerced.length) throw invalidInput(losses.coerced)
  if (losses.strays.length && !namesStrays && (await areUnread(schema, sent, losses))) {
    throw invalidInput(losses.strays.slice(0, MAX_ISSUES).map(strayIssue))
  }
  return { sent, value: result.value }
}
