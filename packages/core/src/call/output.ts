// What may leave the page as an answer: JSON that fits its schema and the limits, in sound Unicode.
import { usualLimit } from '../page/PageWatch.js'
import { timeLimit } from '../page/clock.js'
import { LOADING_WAIT_MS } from '../page/wait.js'
import type { BuiltSchema } from '../schema/types.js'
import { validateOutput } from '../schema/validate.js'
import { toJson } from '../shared/json.js'
import { clip, MAX_ERROR_CHARS, toWellFormedJson } from '../shared/text.js'
import { isToolError, ToolError } from '../shared/ToolError.js'
import type { Failure, Issue } from '../shared/types.js'
import { messageOf } from '../shared/values.js'
import { warnOnce } from '../shared/warnOnce.js'
import { isSameRecord, type Call } from './Call.js'
import { invalid, toFailure } from './failure.js'
import { readResult, throwIfFailed, throwIfNotOk } from './outcome.js'

const ADVISED_RESULT_CHARS = 1500
const MAX_RESULT_CHARS = 100_000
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

/** A tool that sets its own limit means to answer at length. */
const isUnexpectedlyLong = ({ tool }: Call, value: unknown): boolean =>
  !tool.maxResultChars && roughLength(value) > ADVISED_RESULT_CHARS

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
  let content = readResult(returned, call.effect === 'commit')
  if (content instanceof Promise) content = await call.wait(content)
  const { maxResultChars: limit = MAX_RESULT_CHARS } = call.tool
  const isRead = call.effect === 'read'
  const length = roughLength(content)
  if (length > Math.max(limit, MAX_CHECKED_CHARS)) return leaveOut(content, length, limit, isRead)

  let issues: Issue[]
  try {
    const result = schema ? await call.wait(validateOutput(schema, content)) : { value: content }
    if (!result.issues) {
      const value = fitResult(result.value, limit, isRead)
      if (process.env.NODE_ENV !== 'production' && isUnexpectedlyLong(call, value)) {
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

const CANNOT_LOAD = 'The tool ran, but its page cannot load: the browser is offline.'
const CANNOT_TELL = 'The tool ran, but cannot tell whether its page has caught up. Read the page.'

/** A tool that Suspense hid for a moment is back, and still about the same record. */
function isStillShown(call: Call): boolean {
  return call.declaration.claimedName === call.arrival.name && isSameRecord(call)
}

const isOffline = (): boolean => navigator.onLine === false

/** Resolves with whether the page has loaded. Offline, a query may be paused for good. */
function waitForData(call: Call): Promise<boolean> {
  const isUsualWaitOver = usualLimit()
  const isOfflineWaitOver = timeLimit(LOADING_WAIT_MS)
  const isOver = (): boolean =>
    isStillShown(call) ? isOffline() && isOfflineWaitOver() : isUsualWaitOver()
  return call.page!.waitForData(isOver)
}

async function readWhenLoaded(call: Call, read: () => Promise<unknown>): Promise<unknown> {
  const hasLoaded = await call.wait(waitForData(call))
  const { tool, description } = call.declaration
  if (!isStillShown(call) || !tool.result) {
    // A change has been made all the same, but a read has nothing to show for itself.
    if (call.effect !== 'read') return
    throw call.failure('cancelled', 'The page or account changed under the call')
  }
  if (!hasLoaded) {
    throw new ToolError('failed', call.page!.isBlind ? CANNOT_TELL : CANNOT_LOAD)
  }
  const returned = await call.wait(read())
  await call.wait(throwIfFailed(returned, false))
  return checkOutput(call, description?.output, returned)
}

/** A failed `fetch` does not say that the browser is offline, and a time-out not what was awaited. */
function explain(call: Call, thrown: unknown): unknown {
  const note = isOffline() ? ' (the browser is offline)' : ''
  if (call.timedOut) {
    return new ToolError(
      call.effect === 'read' ? 'timeout' : 'outcome_unknown',
      `The tool ran, but its page did not load in time${note}. Read the page before trying again.`,
    )
  }
  if (!note || isToolError(thrown)) return thrown
  return new ToolError('failed', toFailure(thrown, call.registry.options).error + note)
}

/** The answer of a tool with `result`, from the render that is the latest once the page has loaded. */
export async function resultOf(call: Call, value: unknown, input: unknown): Promise<unknown> {
  let appError: unknown
  async function read(): Promise<unknown> {
    try {
      const returned = await call.tool.result!(value, input)
      throwIfNotOk(returned)
      return returned
    } catch (thrown) {
      throw (appError = thrown)
    }
  }

  try {
    return await readWhenLoaded(call, read)
  } catch (thrown) {
    if (thrown === appError && isToolError(thrown)) throw thrown
    if (call.effect !== 'commit') throw explain(call, thrown)
    // The action is done, and a failure would invite the agent to repeat it.
    if (!call.signal.aborted) console.error(thrown)
  } finally {
    call.page!.stop()
  }
}
