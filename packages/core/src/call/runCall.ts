import { approve } from '../confirm/approve.js'
import { names } from '../declare/names.js'
import { flushAll } from '../declare/reconcile.js'
import { record } from '../journal/record.js'
import { pause } from '../render/nextTask.js'
import { waitForHosts } from '../render/waitForPage.js'
import { ToolError } from '../ToolError.js'
import type { Failure, Outcome } from '../types.js'
import { arrive, type Arrival, type Caller } from './arrival.js'
import { authorize } from './authorize.js'
import { Call, callIdOf } from './Call.js'
import { checkOutput } from './checkOutput.js'
import { awaitHandler, startHandler } from './execute.js'
import { checkRate, takeTurn } from './limits.js'
import { parseInput } from './parseInput.js'
import { toFailure } from './toFailure.js'

/** Calls that an agent sends together arrive within this time of one another. */
const SENT_TOGETHER_MS = 50

const UNAVAILABLE: Failure = {
  ok: false,
  code: 'unavailable',
  error: 'This tool is no longer on the page: list the tools again.',
}

/** The call flow up to its value: limits, repair and validate, authorize, confirm, execute. */
async function runSteps(call: Call): Promise<unknown> {
  call.checkpoint()
  checkRate(call)
  if (call.effect === 'draft') await takeTurn(call)

  const outputSchema = call.declaration.description?.output
  const input = await call.wait((call.declaration.hooks.parseInput ?? parseInput)(call))
  await authorize(call, input.value)

  const { tool } = call
  const { run } =
    tool.confirm || tool.effect === 'commit'
      ? await approve(call, input)
      : { run: startHandler(call, tool, input) }

  const value = await checkOutput(call, outputSchema, await awaitHandler(call, run))
  input.onSuccess?.()
  return value
}

const toResult = (outcome: Outcome): unknown =>
  outcome.ok ? (outcome.value === undefined ? { ok: true } : outcome.value) : outcome

/** Where a call is recorded, and as what. */
type Origin = Pick<Call, 'registry' | 'effect' | 'repairs'>

function recordCall(arrival: Arrival, outcome: Outcome, call: Origin, thrown?: object): void {
  record(
    call.registry,
    {
      type: 'call',
      callId: callIdOf(arrival),
      tool: arrival.name,
      effect: call.effect,
      outcome: outcome.ok ? 'ok' : outcome.code,
      durationMs: Date.now() - arrival.arrivedAt,
      ...(arrival.byPerson && { byPerson: true }),
      ...(call.repairs?.length && { repairs: call.repairs }),
    },
    { input: arrival.input, result: toResult(outcome) },
    thrown,
  )
}

/** The whole call flow: the steps, then render, result and journal. It never rejects. */
export async function runCall(arrival: Arrival): Promise<Outcome> {
  const call = new Call(arrival, arrival.declaration!)
  let outcome: Outcome
  let thrown: { cause: unknown } | undefined
  try {
    outcome = { ok: true, value: await runSteps(call) }
  } catch (cause) {
    outcome = toFailure(cause, call.registry.options)
    if (outcome.code === 'failed' || !(cause instanceof ToolError)) thrown = { cause }
  }
  call.finish()

  if (!arrival.byPerson) {
    flushAll()
    await (call.waitForPage ?? waitForHosts)(call.deadlines.answerBy)
    // A call that arrives after a conflict's answer counts as having seen it.
    if (!outcome.ok && outcome.code === 'conflict') await pause(SENT_TOGETHER_MS)
  }
  call.answer(outcome)
  recordCall(arrival, outcome, call, thrown)
  return outcome
}

/**
 * Where every agent's call enters. It stays with the declaration that owns the name right now.
 * `listedAs` stands in for a tool that has gone.
 */
export function answerAgent(
  name: string,
  input: unknown,
  caller: Caller | undefined,
  listedAs: Origin,
): Promise<unknown> {
  flushAll()
  const arrival = arrive(name, names.get(name)?.owner, input, caller)
  if (arrival.declaration) return runCall(arrival).then(toResult)
  recordCall(arrival, UNAVAILABLE, listedAs)
  return Promise.resolve({ ...UNAVAILABLE })
}
