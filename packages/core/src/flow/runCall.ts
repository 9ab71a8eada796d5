import { authorize } from '../call/authorize.js'
import type { Call, ToolExtension } from '../call/Call.js'
import type { CallInput } from '../call/CallInput.js'
import { awaitHandler, beginRun, runHandler } from '../call/execute.js'
import type { Steps } from '../call/Steps.js'
import { toFailure } from '../call/toFailure.js'
import { approve, type Started } from '../confirm/approve.js'
import { asksPerson } from '../definition/tool.js'
import { runOnce, withEarlierAttempt } from '../retry/runOnce.js'
import { isToolError } from '../shared/ToolError.js'
import type { Outcome } from '../shared/types.js'
import { recordCall } from './recordCall.js'

async function start(call: Call, input: CallInput, { approval }: Steps): Promise<Started> {
  const { tool } = call
  if (asksPerson(tool)) return approve(call, input, approval)
  if (input.identity) return { run: runOnce(call, tool, input) }
  beginRun(call, tool, input)
  return { run: runHandler(call, tool, input) }
}

/** The call flow up to its value: admit, read, authorize, stage, confirm, execute, check. */
async function runSteps(
  call: Call,
  steps: Steps,
  onStaged: (undo: () => Promise<void>) => void,
): Promise<unknown> {
  call.checkpoint()
  if (steps.admit) await steps.admit(call)

  const { description } = call.declaration
  let input = await call.wait(steps.readInput(call))
  if (input.staging) {
    await authorize(call, input.value)
    steps.assertSeen?.(call, input)
    onStaged(input.staging.undo)
    input = await call.waitThroughUrlChange(input.staging.apply)
  }
  call.noteInput(input)
  await authorize(call, input.value)
  steps.assertSeen?.(call, input)

  const { run } = await start(call, input, steps)
  const returned = await awaitHandler(call, run)
  if (call.tool.result && call.page && steps.resultOf) {
    input.onSuccess?.()
    return steps.resultOf(call, returned, input.value)
  }
  const value = steps.checkOutput
    ? await steps.checkOutput(call, description?.output, returned)
    : returned
  input.onSuccess?.()
  return input.toAnswer ? input.toAnswer(value) : value
}

/** The whole call flow: the steps, then the page, the answer and the journal. It never rejects. */
export async function runCall(call: Call, steps: Steps): Promise<Outcome> {
  const { arrival } = call
  let outcome: Outcome
  let thrown: { cause: unknown } | undefined
  let undo: (() => Promise<void>) | undefined
  try {
    outcome = { ok: true, value: await runSteps(call, steps, (staged) => (undo = staged)) }
  } catch (cause) {
    const { answerInstead } = call.declaration.extension as ToolExtension
    const value = !call.hasStarted && answerInstead?.(call)
    if (value) outcome = { ok: true, value }
    else {
      const circumstances = { hasSent: call.hasSent, byPerson: arrival.caller.byPerson }
      outcome = withEarlierAttempt(call, toFailure(cause, call.registry.options, circumstances))
      if (outcome.code === 'failed' || !isToolError(cause)) thrown = { cause }
    }
  }
  call.finish(outcome)

  if (!call.hasStarted && undo) await undo().catch(console.error)
  if (steps.beforeAnswer) {
    outcome = (await steps.beforeAnswer(call, outcome).catch(console.error)) ?? outcome
  }
  call.answer(outcome)
  recordCall(arrival, outcome, call, thrown)
  return outcome
}
