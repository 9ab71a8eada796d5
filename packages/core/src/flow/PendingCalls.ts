// A person takes longer than an agent waits, so a slow commit answers `pending` and goes on.
import { isAwaited, type Arrival, type Call } from '../call/Call.js'
import { describeCall, toPrompt } from '../confirm/approve.js'
import { Account } from '../declare/Account.js'
import { names } from '../declare/names.js'
import type { ToolDescriptor } from '../definition/tool.js'
import { within } from '../page/clock.js'
import { USUAL_WAIT_MS } from '../page/wait.js'
import { KEEP_OUTCOME_MS } from '../retry/Attempt.js'
import { runtime } from '../runtime/runtime.js'
import { fingerprint } from '../shared/fingerprint.js'
import { before } from '../shared/runAt.js'
import type { Failure, Outcome } from '../shared/types.js'
import { differIn } from '../shared/values.js'

/** Within 25 s, even in a background tab, whose timers can be a second late. */
const ANSWER_WITHIN_MS = 24_000

export const WAIT_FOR_OUTCOME: ToolDescriptor = {
  name: 'wait_for_outcome',
  description:
    'Get the outcome of a call that answered "pending". It waits up to 25 s, and may answer "pending" again.',
  inputSchema: {
    type: 'object',
    properties: { callId: { type: 'string', description: 'The callId of the pending answer.' } },
    required: ['callId'],
  },
  annotations: { readOnlyHint: true, untrustedContentHint: true },
}

const UNKNOWN_CALL: Failure = {
  ok: false,
  code: 'unavailable',
  error:
    'No outcome is kept for this callId: it is wrong, over ten minutes old or from another account. The call may have taken effect: read the page before trying again.',
}

interface SlowCall {
  call: Call
  account: Account
  outcome: Promise<Outcome>
  ended?: { at: number; ok: boolean }
  isHeard?: boolean
  /** What the call would have meant on the page that its own success left. */
  meaningAfter?: Promise<Meaning | undefined>
}

/** What a call's input comes to on the page. */
interface Meaning {
  text: string
  page: string
}

async function readMeaning({ arrival, input }: Call): Promise<Meaning | undefined> {
  const tool = names.get(arrival.name)?.owner?.tool
  if (!tool || !input) return
  const page = fingerprint(input.readPage?.())
  return { page, text: toPrompt(await describeCall(tool, input)).text }
}

/** A `confirm` that fails or hangs is left to the call flow. */
const meaningOf = (call: Call): Promise<Meaning | undefined> =>
  within(USUAL_WAIT_MS, readMeaning(call)).catch(() => undefined)

function pending({ id, hasStarted }: Call): Failure {
  const state = hasStarted ? 'The action is still running' : 'The person has not answered yet'
  const next = WAIT_FOR_OUTCOME.name
  const error = `${state}, and the call goes on. Do not start it anew: call ${next} with this callId.`
  return { ok: false, code: 'pending', error, callId: id, next }
}

/** One agent's calls that have answered `pending`. */
export class PendingCalls {
  readonly #slow = new Map<string, SlowCall>()
  readonly #listTool: (signal: AbortSignal) => unknown
  #listing?: { controller: AbortController; done: Promise<unknown> }
  #unsubscribe?: () => void

  /** `listTool` offers `wait_for_outcome` to the agent until the signal aborts. */
  constructor(listTool: (signal: AbortSignal) => unknown) {
    this.#listTool = listTool
  }

  /** Resolves with the call's outcome or, if that takes too long, with `pending`. */
  async follow(call: Call, outcome: Promise<Outcome>): Promise<Outcome> {
    const slow: SlowCall = { call, outcome, account: new Account(call.declaration) }
    call.onAnswer(({ ok }) => {
      slow.ended = { at: Date.now(), ok }
      if (ok && call.isDetached) slow.meaningAfter = meaningOf(call)
    })
    call.onHeard(() => this.#noteHeard(slow))
    const answer = await before(call.arrival.at + ANSWER_WITHIN_MS, outcome)
    if (answer) return answer

    call.detach()
    this.#slow.set(call.id, slow)
    this.#unsubscribe ??= runtime.pageChanges.subscribe(() => this.#updateListing())
    this.#updateListing()
    await within(500, this.#listing?.done ?? Promise.resolve())
    return pending(call)
  }

  /** The answer of `wait_for_outcome`, and of a repeat. */
  async join(callId: string, arrival: Arrival): Promise<Outcome> {
    const slow = this.#current().find(({ call }) => call.id === callId)
    if (!slow) return { ...UNKNOWN_CALL }
    const outcome = await before(arrival.at + ANSWER_WITHIN_MS, slow.outcome)
    if (!this.#current().includes(slow)) return { ...UNKNOWN_CALL }
    if (outcome && isAwaited(arrival)) slow.call.hear()
    return outcome ?? pending(slow.call)
  }

  /** The call with this name and input that is still open, or whose success nobody has heard. */
  findEarlier({ name, input }: Arrival): Call | undefined {
    if (!this.#slow.size) return
    return this.#current().findLast(({ call, ended, isHeard }) => {
      if (call.arrival.name !== name || isHeard || ended?.ok === false) return false
      const spellings = [call.arrival.input ?? {}, call.input?.sent]
      return spellings.map(fingerprint).includes(fingerprint(input ?? {}))
    })?.call
  }

  /** Whether the same input still means the same action, as it does not on another record. */
  async isRepeatable(call: Call): Promise<boolean> {
    const slow = this.#slow.get(call.id)!
    const owner = names.get(call.arrival.name)?.owner
    // A draft's id is its own, whatever the page shows by now.
    if (!owner || !call.hasStarted || owner.extension.answerInstead) return true
    if (differIn(call.placement, owner.placement, ['resetKeys', 'routeParams', 'location'])) {
      return false
    }
    const [now, after] = await Promise.all([meaningOf(call), slow.meaningAfter])
    const isSameText = !now || now.text === call.intent.text || now.text === after?.text
    return isSameText && (!now || !after || now.page === after.page)
  }

  end(): void {
    this.#unsubscribe?.()
    this.#listing?.controller.abort()
  }

  /** A retry that joined the same run in the call flow has told the agent as well. */
  #noteHeard(heard: SlowCall): void {
    heard.isHeard = true
    const { attempt } = heard.call
    for (const slow of this.#slow.values()) {
      if (attempt && slow.call.attempt === attempt && slow.ended) slow.isHeard = true
    }
  }

  /** Those that the agent may be told of. */
  #current(): SlowCall[] {
    for (const [id, { account, ended }] of this.#slow) {
      const isOld = ended && Date.now() - ended.at > KEEP_OUTCOME_MS
      if (isOld || account.hasChanged) this.#slow.delete(id)
    }
    return [...this.#slow.values()].filter(({ account }) => !account.barsAgents)
  }

  /** The tool stays, since each change of the list counts, unless agents are switched off. */
  #updateListing(): void {
    const accounts = [...this.#slow.values()].map(({ account }) => account)
    if (accounts.length && accounts.every(({ barsAgents }) => barsAgents)) {
      this.#listing?.controller.abort()
      this.#listing = undefined
    } else if (!this.#listing) {
      const controller = new AbortController()
      const done = new Promise((resolve) => resolve(this.#listTool(controller.signal)))
      // The agent can still repeat its call.
      this.#listing = { controller, done: done.catch(console.error) }
    }
  }
}
