import {
  calls,
  isSameRecord,
  type Arrival,
  type Call,
  type Caller,
  type Client,
  type InputReader,
  type ToolExtension,
} from '../call/Call.js'
import { invalidInput, toFailure } from '../call/failure.js'
import { parseInput } from '../call/input.js'
import { checkOutput, fitFailure, resultOf } from '../call/output.js'
import { askPerson } from '../confirm/askPerson.js'
import { declarations } from '../declare/Declaration.js'
import { names } from '../declare/names.js'
import { asksPerson, type ToolDescriptor } from '../definition/tool.js'
import { PageWatch, usualLimit, waitForHosts } from '../page/PageWatch.js'
import { isNavigating } from '../page/Provider.js'
import { typing } from '../page/typing.js'
import { visibility } from '../page/visibility.js'
import { pause } from '../page/wait.js'
import { areHostsSettling } from '../runtime/downloads.js'
import { runtime } from '../runtime/runtime.js'
import type { DeclaredTool } from '../runtime/types.js'
import { repairWithKeys } from '../schema/repair.js'
import { ToolError } from '../shared/ToolError.js'
import type { Failure, MaybePromise, Outcome } from '../shared/types.js'
import { admit } from './admit.js'
import { PendingCalls, WAIT_FOR_OUTCOME } from './PendingCalls.js'
import { recordCall, runCall, toResult, type Origin } from './runCall.js'
import { SeenRecords } from './SeenRecords.js'

/** The browser's agent gives up without a word. One in the page waits for as long as it takes. */
export type AgentKind = 'browser' | 'inPage'

export interface HostedTool extends ToolDescriptor {
  /** It never rejects. */
  execute(input?: unknown, client?: Client): Promise<unknown>
}

/** `at` is for a call that came before this code did. */
type Sent = Pick<Arrival, 'input' | 'client'> & { at?: number }

/** The shortest wait of a known client, Playwright MCP. */
const BROWSER_PATIENCE_MS = 30_000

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

/** Clients put "Operation succeeded" in the place of an empty text. */
const EMPTY_TEXT = { ok: true, note: 'The result is an empty text.' }

async function waitForPage({ page, deadlines }: Call): Promise<void> {
  if (visibility.closing) await visibility.closing
  runtime.reconciler.flushAll()
  if (!page && areHostsSettling()) await waitForHosts(deadlines.answerBy)
  if (page && !page.isStopped) await page.waitForData(usualLimit(deadlines.answerBy))
  page?.stop()
}

function assertNoUnsentEdit({ declaration }: Call): void {
  // A modal that has opened since the call arrived covers its tool too, and shields nothing from it.
  const isInReach = ({ obscured }: DeclaredTool): boolean =>
    !obscured || (obscured === 'covered' && declaration.obscured === 'covered')
  const edited = declarations()
    .filter((each) => each.mountedAt && !each.placement.closedBy && isInReach(each))
    .find(({ extension }) => extension.hasUnsentEdit?.())
  if (!edited) return
  throw new ToolError(
    'conflict',
    `The person has an unsent edit in "${edited.tool.name}", so the page stays. Ask them to save or discard it.`,
  )
}

/** Looked up late, since a call that waits for the router goes on with the next page's tool. */
const readInput: InputReader = (call) => {
  const { agentHalf, readInput = parseInput } = call.declaration.extension as ToolExtension
  if (agentHalf && !agentHalf.code) {
    throw new ToolError('unavailable', 'This tool is still loading: list the tools again.')
  }
  if (!call.tool.navigates) return readInput(call)
  return readInput(call).then((input) => ({
    assertCurrent: () => assertNoUnsentEdit(call),
    ...input,
  }))
}

/** The outcome as the page has left it, in the form in which it may go to an agent. */
function toAnswer(call: Call, outcome: Outcome): Outcome {
  if (!outcome.ok) {
    const isStale = outcome.code === 'stale'
    const failure = isStale ? { path: call.placement.location, ...outcome } : outcome
    return fitFailure(failure, call.tool.maxResultChars)
  }
  if (call.page?.hasCrashed) return { ...CRASHED }
  const isUndone = call.declaration.extension.isUndoneByReset && !isSameRecord(call)
  return isUndone ? { ...UNDONE } : outcome
}

/** One agent's dealings with the page: its calls, what it has seen, and what it has yet to hear. */
export class AgentSession {
  readonly #seen?: SeenRecords
  readonly #pending?: PendingCalls
  readonly #caller: Caller

  /** With no `kind`, a developer calls, who sees the screen. */
  constructor(
    kind: AgentKind | undefined,
    register: (tool: HostedTool, signal: AbortSignal) => unknown,
  ) {
    typing.watch()
    const seen = (this.#seen = kind && new SeenRecords())
    if (kind === 'browser') {
      const tool: HostedTool = { ...WAIT_FOR_OUTCOME, execute: this.#waitForOutcome }
      this.#pending = new PendingCalls((signal) => register(tool, signal))
    }
    this.#caller = {
      byPerson: false,
      patienceMs: kind === 'browser' ? BROWSER_PATIENCE_MS : Infinity,
      async admit(call) {
        await admit(call, () => !!seen?.isAwaitingPage)
        seen?.noteStart(call)
      },
      readInput,
      assertSeen: (call, input) => seen?.assertSeen(call, input),
      approval: askPerson,
      watchPage: (call) => this.#watchPage(call),
      showPage: (call, section) => seen?.noteShown(call, section),
      checkOutput,
      resultOf,
      beforeAnswer: (call, outcome) => this.#beforeAnswer(call, outcome),
    }
  }

  /** Where every agent's call enters. `listedAs` stands in for a tool that has gone. */
  async answer(name: string, sent: Sent, listedAs: Origin): Promise<unknown> {
    const arrival = this.#arrive(name, sent)
    const earlier = this.#pending?.findEarlier(arrival)
    if (earlier && (await this.#pending!.isRepeatable(earlier))) {
      return this.#toResult(await this.#pending!.join(earlier.id, arrival))
    }
    const outcome = await this.#run(arrival, listedAs)
    // The agent may have meant its earlier call, which was about the record that was left.
    const hint = earlier && { callId: earlier.id, next: WAIT_FOR_OUTCOME.name }
    return this.#toResult(
      !outcome.ok && outcome.code === 'stale' ? { ...outcome, ...hint } : outcome,
    )
  }

  end(): void {
    this.#pending?.end()
  }

  readonly #waitForOutcome = async (input?: unknown, client?: Client): Promise<unknown> => {
    const arrival = this.#arrive(WAIT_FOR_OUTCOME.name, { input, client })
    const { callId } = Object(repairWithKeys(WAIT_FOR_OUTCOME.inputSchema, input, () => {}).value)
    if (typeof callId === 'string')
      return this.#toResult(await this.#pending!.join(callId, arrival))
    const message = 'Expected the callId of a "pending" answer.'
    return toFailure(invalidInput([{ path: 'callId', message }]), {})
  }

  #arrive(name: string, { input, client, at }: Sent): Arrival {
    runtime.reconciler.flushAll()
    // A commit that arrives between two pages is about the next one. To ask that, a binding may
    // walk its whole tree, so it is asked last.
    if (this.#seen?.hasToolsToNote && !isNavigating(names.get(name)?.owner?.owner)) {
      this.#seen.noteTools()
    }
    return calls.arrive({ name, input, caller: this.#caller, client }, at)
  }

  #run(arrival: Arrival, listedAs: Origin): MaybePromise<Outcome> {
    const declaration = names.get(arrival.name)?.owner
    if (!declaration) {
      recordCall(arrival, UNAVAILABLE, listedAs)
      return { ...UNAVAILABLE }
    }
    const call = calls.open(arrival, declaration)
    const outcome = runCall(call)
    return this.#pending && asksPerson(call.tool) ? this.#pending.follow(call, outcome) : outcome
  }

  #watchPage(call: Call): PageWatch {
    // Whatever the person did up to their approval is behind it.
    if (asksPerson(call.tool)) this.#seen?.noteStart(call)
    const page = new PageWatch(call.declaration.owner)
    if (call.effect === 'draft') page.watchForCrash(call.declaration.source)
    return page
  }

  async #beforeAnswer(call: Call, outcome: Outcome): Promise<Outcome> {
    await waitForPage(call)
    const answer = toAnswer(call, outcome)
    const isNews = this.#seen?.noteAnswer(call, answer)
    // A call that arrives after this answer counts as having seen it.
    if (isNews || (!answer.ok && answer.code === 'conflict')) await pause(SENT_TOGETHER_MS)
    return answer
  }

  #toResult(outcome: Outcome): unknown {
    const result = toResult(outcome)
    return result === '' && this.#pending ? { ...EMPTY_TEXT } : result
  }
}
