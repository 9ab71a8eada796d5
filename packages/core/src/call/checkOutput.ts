// What may leave the page as an answer: JSON that fits its schema and the limits, in sound Unicode.
import type { BuiltSchema } from '../schema/types.js'
import { validateOutput } from '../schema/validate.js'
import { clip, toWellFormedJson } from '../shared/text.js'
import { toJson } from '../shared/toJson.js'
import { isToolError, ToolError } from '../shared/ToolError.js'
import type { Failure, Issue } from '../shared/types.js'
import { messageOf } from '../shared/values.js'
import { warnOnce } from '../shared/warnOnce.js'
import type { Call } from './Call.js'
import { invalid } from './invalid.js'
import { readResult } from './readResult.js'

const ADVISED_RESULT_CHARS = 1500
const MAX_RESULT_CHARS = 100_000
export const MAX_ERROR_CHARS = 2000
/** A schema may strip a long value to a short one, but checking more than this freezes the page. */
const MAX_CHECKED_CHARS = 10_000_000

/** Of the value as it stands, by the quickest way to tell. */
function roughLength(value: unknown): number {
  try {
    return (typeof value === 'string' ? value : JSON.stringify(value)).length
  } catch {
    // The schema may strip what JSON cannot carry, and `toJson` names it otherwise.
    return 0
  }
}

/** A failure would invite the agent to repeat a write that has succeeded. */
function leaveOut(value: unknown, length: number, limit: number, isRead: boolean): object {
  const size = `The result has ${length} characters, and the limit is ${limit}`
  if (isRead) throw new ToolError('invalid_output', `${size}: ask for less.`)
  // Without its id, a long draft could not be committed.
  const { draftId } = Object(value)
  const note = `The tool succeeded. ${size}, so it is left out.`
  return { ok: true, note, ...(/^draft-\w{12}$/.test(draftId) && { draftId }) }
}

/** The agent's copy of a value that has passed its schema. */
export function fitResult(value: unknown, limit = MAX_RESULT_CHARS, isRead = false): unknown {
  if (value === undefined) return value
  const json = toJson(value)
  const { length } = typeof value === 'string' ? value : json
  return length > limit
    ? leaveOut(value, length, limit, isRead)
    : JSON.parse(toWellFormedJson(json))
}

/** The agent's copy of a failure. */
export function fitFailure(failure: Failure, limit = MAX_RESULT_CHARS): Failure {
  const { code, draftId, path } = failure
  const error = clip(failure.error, MAX_ERROR_CHARS)
  let json = JSON.stringify({ ...failure, error })
  if (json.length > limit) {
    const note = 'The details are too long to show.'
    json = JSON.stringify({ ok: false, code, error, note, draftId, path })
  }
  return JSON.parse(toWellFormedJson(json))
}

/** Returns the value that the caller gets: what the schema strips stays behind. */
export async function checkOutput(
  call: Call,
  schema: BuiltSchema | undefined,
  returned: unknown,
): Promise<unknown> {
  const content = await call.wait(readResult(returned, call.effect === 'commit'))
  const { maxResultChars: limit = MAX_RESULT_CHARS } = call.tool
  const isRead = call.effect === 'read'
  const length = roughLength(content)
  if (length > Math.max(limit, MAX_CHECKED_CHARS)) return leaveOut(content, length, limit, isRead)

  let issues: Issue[]
  try {
    const result = schema ? await call.wait(validateOutput(schema, content)) : { value: content }
    if (!result.issues) {
      const value = fitResult(result.value, limit, isRead)
      if (process.env.NODE_ENV !== 'production' && roughLength(value) > ADVISED_RESULT_CHARS) {
        warnOnce(
          `"${call.arrival.name}" returned over 1,500 characters. Return a summary, or one page.`,
        )
      }
      return value
    }
    issues = result.issues
  } catch (thrown) {
    if (isToolError(thrown)) throw thrown
    issues = [{ path: '', message: messageOf(thrown).split('\n')[0]! }]
  }
  throw call.effect === 'commit'
    ? invalid(
        'outcome_unknown',
        'The action may have taken effect, but its result is invalid',
        issues,
      )
    : invalid('invalid_output', 'The tool ran, but its result is invalid', issues)
}
