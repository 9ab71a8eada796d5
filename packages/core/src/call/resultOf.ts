import { LOADING_WAIT_MS, timeLimit } from '../page/clock.js'
import { usualLimit } from '../page/waitForPage.js'
import { ToolError } from '../shared/ToolError.js'
import type { Call } from './Call.js'
import { checkOutput } from './checkOutput.js'
import { runAt } from './deadlines.js'

/** A success that comes after its answer was due counts as unheard, so the wait ends before. */
const MARGIN_MS = 500

/** A tool that Suspense hid for a moment is back, and still about the same record. */
function isStillShown({ declaration, arrival, isSameRecord }: Call): boolean {
  return declaration.claimedName === arrival.name && isSameRecord
}

async function readWhenLoaded(call: Call, value: unknown, input: unknown): Promise<unknown> {
  const isUsualWaitOver = usualLimit()
  const isLongWaitOver = timeLimit(LOADING_WAIT_MS)
  const isOver = (): boolean =>
    isStillShown(call) ? navigator.onLine === false && isLongWaitOver() : isUsualWaitOver()
  const hasCaughtUp = await call.wait(call.page!.waitForData(isOver))

  const { tool, description } = call.declaration
  if (!isStillShown(call) || !tool.result) return
  if (!hasCaughtUp) {
    throw new ToolError('failed', 'The tool ran, but its page cannot load: the browser is offline.')
  }
  return checkOutput(call, description?.output, await call.wait(tool.result(value, input)))
}

function stillLoading({ effect }: Call): ToolError {
  const cause = navigator.onLine === false ? ': the browser is offline' : ''
  return new ToolError(
    effect === 'read' ? 'timeout' : 'outcome_unknown',
    `The tool ran, but its page did not load in time${cause}. Read the page before trying again.`,
  )
}

/** The answer of a tool with `result`, from the render that is the latest once the page has loaded. */
export async function resultOf(call: Call, value: unknown, input: unknown): Promise<unknown> {
  const cancelTimer = runAt(call.deadlines.answerBy - MARGIN_MS, () =>
    call.stop('timeout', 'The call took too long'),
  )
  try {
    return await readWhenLoaded(call, value, input)
  } catch (thrown) {
    if (call.effect !== 'commit') throw call.timedOut ? stillLoading(call) : thrown
    // The action is done, and a failure would invite the agent to repeat it.
    if (!call.signal.aborted) console.error(thrown)
  } finally {
    cancelTimer()
    call.page!.stop()
  }
}
