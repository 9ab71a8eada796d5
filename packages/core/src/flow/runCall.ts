// The steps of a call in order, for an agent and for the person.
import {
  calls,
  type Arrival,
  type Call,
  type InputReader,
  type ToolExtension,
} from '../call/Call.js'
import type { CallInput } from '../call/CallInput.js'
import { authorize, awaitHandler, beginRun, runHandler } from '../call/execute.js'
import { toFailure } from '../call/failure.js'
import { approve, type Started } from '../confirm/approve.js'
import { asksPerson } from '../definition/tool.js'
import { runOnce, withEarlierAttempt } from '../retry/runOnce.js'
import { record } from '../runtime/record.js'
import type { DeclaredTool } from '../runtime/types.js'
import { isToolError } from '../shared/ToolError.js'
import type { Outcome } from '../shared/types.js'

async function start(call: Call, input: CallInput): Promise<Started> {
  const { tool } = call
  if (asksPerson(tool)) return approve(call, input)
  if (input.identity) return { run: runOnce(call, tool, input) }
  beginRun(call, tool, input)
  return { run: runHandler(call, tool, input) }
}

/** The call flow up to its value: admit, read, authorize, stage, confirm, execute, check. */
async function runSteps(
  call: Call,
  onStaged: (undo: () => Promise<void>) => void,
): Promise<unknown> {
  const { caller } = call.arrival
  call.checkpoint()
  if (caller.admit) await caller.admit(call)

  const { description } = call.declaration
  let input = await call.wait(caller.readInput(call))
  if (input.staging) {
    await authorize(call, input.value)
    caller.assertSeen?.(call, input)
    onStaged(input.staging.undo)
    input = await call.waitThroughUrlChange(input.staging.apply)
  }
  call.noteInput(input)
  await authorize(call, input.value)
  caller.assertSeen?.(call, input)

  const { run } = await start(call, input)
  const returned = await awaitHandler(call, run)
  if (call.tool.result && call.page && caller.resultOf) {
    input.onSuccess?.()
    return caller.resultOf(call, returned, input.value)
  }
  const value = caller.checkOutput
    ? await caller.checkOutput(call, description?.output, returned)
    : returned
  input.onSuccess?.()
  return input.toAnswer ? input.toAnswer(value) : value
}

/** The whole call flow: the steps, then the page, the answer and the journal. It never rejects. */
export async function runCall(call: Call): Promise<Outcome> {
  const { arrival } = call
  const { caller } = arrival
  let outcome: Outcome
  let thrown: { cause: unknown } | undefined
  let undo: (() => Promise<void>) | undefined
  try {
    outcome = { ok: true, value: await runSteps(call, (staged) => (undo = staged)) }
  } catch (cause) {
    const { answerInstead } = call.declaration.extension as ToolExtension
    const value = !call.hasStarted && answerInstead?.(call)
    if (value) outcome = { ok: true, value }
    else {
      const circumstances = { hasSent: call.hasSent, byPerson: caller.byPerson }
      outcome = withEarlierAttempt(call, toFailure(cause, call.registry.options, circumstances))
      if (outcome.code === 'failed' || !isToolError(cause)) thrown = { cause }
    }
  }
  call.finish(outcome)

  if (!call.hasStarted && undo) await undo().catch(console.error)
  if (caller.beforeAnswer) {
    outcome = (await caller.beforeAnswer(call, outcome).catch(console.error)) ?? outcome
  }
  call.answer(outcome)
  recordCall(arrival, outcome, call, thrown)
  return outcome
}

/** Where a call is recorded, and as what. */
export type Origin = Pick<Call, 'registry' | 'effect'> & { repairs?: string[] }

/** An outcome as an agent gets it. */
export const toResult = (outcome: Outcome): unknown =>
  outcome.ok ? (outcome.value === undefined ? { ok: true } : outcome.value) : outcome

export function recordCall(
  arrival: Arrival,
  outcome: Outcome,
  origin: Origin,
  thrown?: object,
): void {
  record(
    origin.registry,
    {
      type: 'call',
      callId: arrival.id,
      tool: arrival.name,
      effect: origin.effect,
      outcome: outcome.ok ? 'ok' : outcome.code,
      durationMs: Date.now() - arrival.at,
      ...(arrival.caller.byPerson && { byPerson: true }),
      ...(origin.repairs?.length && { repairs: origin.repairs }),
    },
    { input: arrival.input, result: toResult(outcome) },
    thrown,
  )
}

/**
 * Runs a commit for the app's own button. The press is the approval, and the input comes from the
 * page. It waits for no router, since a leave guard may be waiting for it.
 */
export function runForPerson(declaration: DeclaredTool, readInput: InputReader): Promise<Outcome> {
  const caller = { byPerson: true, patienceMs: Infinity, readInput }
  const arrival = calls.arrive({ name: declaration.tool.name, input: undefined, caller })
  return runCall(calls.open(arrival, declaration))
}
