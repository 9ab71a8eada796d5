import { isRecord, openJournal, type SavedCall } from '@toolmount/core/internal'
import type { Agent, ShownRequest } from '../Agent.js'
import { attachAgent } from '../agent/createTestAgent.js'
import { show } from '../messages.js'
import { callAndAnswer } from './callAndAnswer.js'
import { Comparison } from './Comparison.js'
import { ReplayError } from './ReplayError.js'
import { inputOf, stepsOf, type Step } from './stepsOf.js'

export interface ReplayedCall {
  /** Its place among the agent's calls, from 0. */
  index: number
  tool: string
  input: unknown
}

export interface ReplayOptions {
  /** A test agent, or the Playwright fixture's. Default: a test agent for this replay alone. */
  agent?: Agent
  /** `true` approves what the person approved. A function decides each case. Default: `false`. */
  approve?: boolean | ((request: ShownRequest, call: ReplayedCall) => boolean | Promise<boolean>)
  /** Fields of results that change from run to run, such as `createdAt` or `orders.*.id`. */
  ignore?: readonly string[]
  /** Runs where the person edited a draft, to do so again. `tool` prepares that draft. */
  onPersonEdit?(edit: { tool: string; next: ReplayedCall }): unknown
  /** Runs before each call, for whatever else the person did: a click, a form, signing in. */
  beforeCall?(call: ReplayedCall): unknown
}

const NEVER_APPROVED = ['declined', 'invalid_input']

/** Says no if the person did, or was never asked. */
function wasApproved({ outcome, callId }: SavedCall, approvals?: Set<string>): boolean {
  return approvals ? approvals.has(callId) : !NEVER_APPROVED.includes(outcome)
}

const outcomeOf = (result: unknown): unknown =>
  isRecord(result) && result.ok === false ? result.code : 'ok'

/**
 * Makes a recorded run's calls again, one at a time, and resolves with how many it made.
 * It rejects with a `ReplayError` at the first result that differs.
 */
export async function replay(
  journal: object | string,
  options: ReplayOptions = {},
): Promise<{ calls: number }> {
  const { approve = false, ignore = [], onPersonEdit, beforeCall } = options
  const saved = openJournal(journal)
  const steps = stepsOf(saved)
  if (!steps.length) throw new Error('This journal holds no call by an agent to replay.')
  steps.forEach(inputOf)

  const confirmations = saved.events.filter((event) => event.type === 'confirmation')
  const approvals = confirmations.length
    ? new Set(confirmations.filter(({ action }) => action === 'approved').map((e) => e.callId))
    : undefined
  const comparison = new Comparison(ignore)
  const notes = new Set<string>()
  if (saved.dropped) notes.add(`The journal lacks the first ${saved.dropped} calls of its run.`)

  async function redoEdits(tools: string[], next: ReplayedCall): Promise<void> {
    for (const tool of tools) {
      if (onPersonEdit) await onPersonEdit({ tool, next })
      else notes.add(`The person edited the draft of "${tool}". Redo that in \`onPersonEdit\`.`)
    }
  }

  async function replayStep(agent: Agent, step: Step): Promise<void> {
    const { index, call: recorded } = step
    const call = { index, tool: recorded.tool, input: comparison.renew(recorded.input) }
    await redoEdits(step.editsBefore, call)
    await beforeCall?.(call)

    const result = await callAndAnswer(agent, call, async (request) => {
      await redoEdits(step.editsWhileAsked, call)
      if (typeof approve === 'function') return (await approve(request, call)) === true
      if (!wasApproved(recorded, approvals)) return false
      if (!approve) notes.add('Its confirmation was declined. To approve, pass `approve: true`.')
      return approve
    })

    const mismatch = recorded.omitted?.includes('result')
      ? comparison.firstMismatch(recorded.outcome, outcomeOf(result))
      : comparison.firstMismatch(recorded.result, result)
    if (!mismatch) return
    throw new ReplayError(index, call.tool, mismatch, [`It answered ${show(result)}`, ...notes])
  }

  const ownAgent = options.agent ? undefined : attachAgent({ answersAll: true })
  try {
    for (const step of steps) await replayStep(options.agent ?? ownAgent!, step)
  } finally {
    ownAgent?.dispose()
  }
  return { calls: steps.length }
}
