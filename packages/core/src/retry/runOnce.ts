import type { Call } from '../call/Call.js'
import type { CallInput } from '../call/CallInput.js'
import { beginRun, runHandler } from '../call/execute.js'
import { asksPerson, type AnyTool } from '../definition/tool.js'
import type { Failure } from '../shared/types.js'
import { toAction, type Action } from './action.js'
import { attempts, type Attempt } from './Attempt.js'

const actionOf = ({ arrival, placement, intent }: Call): Action =>
  toAction(arrival.name, placement, intent)

/** The attempts that the call would retry, as far as its intent is known. Latest first. */
export const earlierAttempts = (call: Call): Attempt[] =>
  attempts.retriedBy(actionOf(call), call.registry.options, call.arrival.caller.byPerson)

/** A draft or form holds its record, but a plain tool on another path may be about another. */
export const mayJoin = ({ declaration, placement }: Call, attempt: Attempt): boolean =>
  (attempt.isRunning || attempt.isKept) &&
  (!!declaration.extension.readInput || attempt.path === placement.location)

/** Waits for a run that the call may not join. If it takes too long, the next call does not wait. */
export async function waitForRun(call: Call, attempt: Attempt): Promise<true> {
  const { executeMs, startBy } = call.deadlines
  call.stopAt(Math.min(Date.now() + executeMs, startBy))
  await call.wait(attempt.whenEnded(call))
  call.stopAt(startBy)
  return true
}

/** Whether the call's action may have taken effect already. */
export const isInDoubt = (call: Call): boolean =>
  earlierAttempts(call).some((attempt) => attempt.mayHaveRun) ||
  attempts.hasLookalike(actionOf(call)) ||
  !!call.input?.isInDoubt?.()

/** Starts the handler at once with the action's key, or joins the run that is in progress. */
export function runOnce(
  call: Call,
  tool: AnyTool,
  input: CallInput,
  proof?: unknown,
): Promise<unknown> {
  const action = actionOf(call)
  const attempt = attempts.open(action, call.registry.options, call.arrival.caller.byPerson)
  if (attempt.isRunning || mayJoin(call, attempt)) {
    beginRun(call, tool, input, attempt)
    return attempt.join(call)
  }
  input.assertMayStart?.()
  beginRun(call, tool, input, attempt)
  const approval = { idempotencyKey: attempt.key, proof }
  return attempt.start(
    call,
    action,
    () => runHandler(call, tool, input, approval),
    call.placement.location,
  )
}

/** "Nothing ran" is true of a refused retry, but would mislead about the action. */
export function withEarlierAttempt(call: Call, failure: Failure): Failure {
  const isBesideThePoint = /^(invalid_input|outcome_unknown)$/.test(failure.code)
  if (!asksPerson(call.tool) || isBesideThePoint || !isInDoubt(call)) return failure
  const refusal = failure.error.replace('so nothing ran', 'so this call did not run')
  return { ...failure, error: `${refusal} The earlier attempt may have taken effect: check first.` }
}
