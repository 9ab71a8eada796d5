import { LOADING_WAIT_MS, timeLimit } from '../page/clock.js'
import { usualLimit } from '../page/waitForPage.js'
import { isToolError, ToolError } from '../shared/ToolError.js'
import type { Call } from './Call.js'
import { checkOutput } from './checkOutput.js'
import { isSameRecord } from './isSameRecord.js'
import { throwIfFailed, throwIfNotOk } from './readResult.js'
import { toFailure } from './toFailure.js'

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
