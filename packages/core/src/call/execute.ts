import { until } from '../render/until.js'
import { watchPage } from '../render/waitForPage.js'
import { callChanges } from '../shared/changes.js'
import { ToolError } from '../ToolError.js'
import type { AnyTool, ExecuteContext } from '../types.js'
import type { Call } from './Call.js'
import type { ParsedInput } from './parseInput.js'
import { effectOf } from './arrival.js'

/** The last checks, and the change to running. Nothing may be awaited between this and the work. */
export function beginRun(call: Call, tool: AnyTool, input: ParsedInput): void {
  call.checkpoint()
  input.assertCurrent?.()
  const { executeMs, answerBy } = call.deadlines
  call.effect = effectOf(tool)
  if (call.effect !== 'read' && !call.arrival.byPerson) {
    call.waitForPage = watchPage(call.declaration.watchRender)
  }
  call.stopAt(Math.min(Date.now() + executeMs, answerBy))
  call.enter('running')
  input.onStart?.()
}

/** Starts `execute` at once. It throws if the call may not start; the promise is the handler's. */
export function startHandler(
  call: Call,
  tool: AnyTool,
  input: ParsedInput,
  approval?: Pick<ExecuteContext, 'idempotencyKey' | 'proof'>,
): Promise<unknown> {
  input.assertMayStart?.()
  beginRun(call, tool, input)
  const context: ExecuteContext = {
    // Made on first use: most quick handlers never look at it.
    get signal() {
      return call.signal
    },
    params: { ...call.declaration.placement.params },
    callId: call.id,
    idempotencyKey: approval?.idempotencyKey ?? call.id,
    proof: approval?.proof,
    progress(message, fraction) {
      call.progress = { message, fraction }
      callChanges.emit()
    },
    until: (read) => until(read, call.signal),
  }
  return new Promise((resolve) => resolve(tool.execute(input.value, context)))
}

export async function awaitHandler(call: Call, run: Promise<unknown>): Promise<unknown> {
  try {
    return await call.wait(run)
  } catch (thrown) {
    if (thrown instanceof ToolError || !call.signal.aborted) throw thrown
    // The handler gave up because its tool left the page, which is no fault of its own.
    throw call.failure('cancelled', 'The page or account changed under the call')
  }
}
