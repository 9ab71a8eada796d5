import type { Caller, Client } from '../call/Arrival.js'
import type { Call } from '../call/Call.js'
import type { InputReader, ToolExtension } from '../call/CallInput.js'
import { calls } from '../call/calls.js'
import { checkOutput } from '../call/checkOutput.js'
import { isSameRecord } from '../call/isSameRecord.js'
import { limits } from '../call/limits.js'
import { parseInput } from '../call/parseInput.js'
import { resultOf } from '../call/resultOf.js'
import type { Steps } from '../call/Steps.js'
import { askPerson } from '../confirm/askPerson.js'
import { names } from '../declare/names.js'
import { PageWatch } from '../page/PageWatch.js'
import { usualLimit, waitForHosts } from '../page/waitForPage.js'
import { pause } from '../page/yieldToRender.js'
import { runtime } from '../runtime/runtime.js'
import type { DeclaredTool } from '../runtime/types.js'
import { ToolError } from '../shared/ToolError.js'
import type { Effect, Failure } from '../shared/types.js'
import { recordCall, toResult, type Origin } from './recordCall.js'
import { runCall } from './runCall.js'
import { waitForRouter } from './waitForRouter.js'

/** Calls that an agent sends together arrive within this time of one another. */
const SENT_TOGETHER_MS = 50

const UNAVAILABLE: Failure = {
  ok: false,
  code: 'unavailable',
  error: 'This tool is no longer on the page: list the tools again.',
}

const CRASHED: Failure = {
  ok: false,
  code: 'failed',
  error: 'The tool ran, but the page then failed to render, and no longer shows its part.',
}

const UNDONE: Failure = {
  ok: false,
  code: 'cancelled',
  error: 'The page or account changed under the call, and the draft went with it: read the page.',
}

function watchPage(declaration: DeclaredTool, effect: Effect): PageWatch {
  const page = new PageWatch(declaration.owner)
  if (effect === 'draft') page.watchForCrash(declaration.source)
  return page
}

async function waitForPage({ page, deadlines }: Call): Promise<void> {
  runtime.reconciler.flushAll()
  if (!page) return waitForHosts(deadlines.answerBy)
  if (!page.isStopped) await page.waitForData(usualLimit(deadlines.answerBy))
  page.stop()
}

/** Looked up late, since a call that waits for the router goes on with the next page's tool. */
const readInput: InputReader = (call) => {
  const { agentHalf, readInput = parseInput } = call.declaration.extension as ToolExtension
  if (!agentHalf || agentHalf.code) return readInput(call)
  throw new ToolError('unavailable', 'This tool is still loading: list the tools again.')
}

const agent: Caller = {
  byPerson: false,
  extraMs: 0,
  watchedUrl: () => location.href,
  watchPage,
}

const steps: Steps = {
  async admit(call) {
    limits.checkRate(call)
    if (call.tool.confirm) await waitForRouter(call)
    if (call.effect === 'draft') await limits.takeTurn(call)
  },
  readInput,
  approval: askPerson,
  checkOutput,
  resultOf,
  async beforeAnswer(call, outcome) {
    await waitForPage(call)
    // A call that arrives after a conflict's answer counts as having seen it.
    if (!outcome.ok && outcome.code === 'conflict') await pause(SENT_TOGETHER_MS)
    if (!outcome.ok) return outcome
    if (call.page?.hasCrashed) return { ...CRASHED }
    const isUndone = call.declaration.extension.isUndoneByReset && !isSameRecord(call)
    return isUndone ? { ...UNDONE } : outcome
  },
}

/**
 * Where every agent's call enters. It stays with the declaration that owns the name right now.
 * `listedAs` stands in for a tool that has gone.
 */
export function answerAgent(
  name: string,
  input: unknown,
  client: Client | undefined,
  listedAs: Origin,
): Promise<unknown> {
  runtime.reconciler.flushAll()
  const arrival = calls.arrive({ name, input, caller: agent, client })
  const declaration = names.get(name)?.owner
  if (declaration) return runCall(arrival, declaration, steps).then(toResult)
  recordCall(arrival, UNAVAILABLE, listedAs)
  return Promise.resolve({ ...UNAVAILABLE })
}
