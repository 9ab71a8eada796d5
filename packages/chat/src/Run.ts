// The rules that hold for every chat library. An adapter only translates messages and streams.
import type { PageAgent } from '@toolmount/core'
import { Reply, type ToolCall } from './Reply.js'

export interface PageToolsOptions {
  /** The most requests to the server in one run. Default: 20. */
  maxSteps?: number
}

/** A call in the chat's messages. */
export interface PastCall {
  id: string
  name: string
  /** `held` is the server's to answer, and `open` has no result. */
  state: 'answered' | 'held' | 'open'
  answer?: unknown
  /** It came after the person's latest message. */
  isRecent: boolean
}

const failure = (code: string, error: string) => ({ ok: false, code, error })

export const CUT_OFF = failure(
  'invalid_input',
  'This call did not run, since it was cut off. Send it again with all its arguments, and shorter if you can.',
)
const NOT_RUN = failure('cancelled', 'This call did not run, since the reply was interrupted.')
const UNKNOWN = failure(
  'outcome_unknown',
  'The result of this call was lost, so it may have run. Find out whether it did before you repeat it.',
)
const STILL_DECLINED = failure(
  'declined',
  'The person has already declined this tool. Do not call it again until they write to you.',
)

const isDecline = (answer: unknown): boolean => {
  const { ok, code } = Object(answer) as { ok?: unknown; code?: unknown }
  return ok === false && code === 'declined'
}

/** What outlives a run. */
interface Chat {
  /** Every name that the page has offered, so that it also answers for a tool that has left. */
  pageNames: Set<string>
  /** By call id, the answers that may not have reached the messages. */
  undelivered: Map<string, unknown>
  latestRun?: Run
  callInFlight?: { answer: Promise<unknown>; controller: AbortController }
}

/** Kept by agent, since React makes an adapter anew on each render. */
const chatsOf = new WeakMap<PageAgent, Map<string, Chat>>()

function findChat(agent: PageAgent, id: string): Chat {
  const chats = chatsOf.get(agent) ?? new Map<string, Chat>()
  const chat = chats.get(id) ?? { pageNames: new Set(), undelivered: new Map() }
  chatsOf.set(agent, chats.set(id, chat))
  return chat
}

/** The steps from one message of the person until the model stops calling. */
export class Run {
  readonly #agent: PageAgent
  readonly #chat: Chat
  readonly #maxSteps: number
  readonly #controller = new AbortController()
  readonly #usedIds = new Set<string>()
  readonly #declined = new Set<string>()
  #steps = 0

  constructor(
    agent: PageAgent,
    chatId: string,
    { maxSteps = 20 }: PageToolsOptions,
    stopSignal?: AbortSignal,
  ) {
    this.#agent = agent
    this.#maxSteps = maxSteps
    this.#chat = findChat(agent, chatId)
    this.#chat.latestRun?.end()
    this.#chat.latestRun = this
    if (stopSignal?.aborted) this.stop()
    stopSignal?.addEventListener('abort', () => this.stop())
  }

  /** Aborts when the run is stopped, or overtaken by the next. */
  get signal(): AbortSignal {
    return this.#controller.signal
  }

  get isOvertaken(): boolean {
    return this.#chat.latestRun !== this
  }

  /** Starts nothing more. A call in flight goes on, so that the model can be told its real result. */
  end(): void {
    this.#controller.abort()
  }

  /** Also cancels the call in flight, which closes its request to the person. */
  stop(): void {
    this.end()
    if (!this.isOvertaken) this.#chat.callInFlight?.controller.abort()
  }

  /** Reads the chat so far. Gives, by call id, the answers that its messages lack or have wrong. */
  async catchUp(history: PastCall[]): Promise<Map<string, unknown>> {
    const { undelivered, callInFlight } = this.#chat
    await callInFlight?.answer
    const corrections = new Map<string, unknown>()
    for (const { id, name, state, answer, isRecent } of history) {
      if (state === 'held') continue
      if (undelivered.has(id)) corrections.set(id, await undelivered.get(id))
      else if (state === 'open') corrections.set(id, UNKNOWN)
      if (isRecent && isDecline(corrections.get(id) ?? answer)) this.#declined.add(name)
      this.#usedIds.add(id)
    }
    for (const id of undelivered.keys()) {
      if (!history.some((call) => call.id === id)) this.#usedIds.add(id)
    }
    return corrections
  }

  /** Lists the tools for the next request. Gives nothing once the run has ended. */
  async nextStep(): Promise<Reply | undefined> {
    if (this.signal.aborted) return
    if (++this.#steps > this.#maxSteps) {
      const error = new Error(`The assistant stopped after ${this.#maxSteps} steps.`)
      throw Object.assign(error, { name: 'MaxStepsError' })
    }
    const tools = await this.#agent.list()
    if (this.signal.aborted) return
    for (const { name } of tools) this.#chat.pageNames.add(name)
    return new Reply(tools, this.#usedIds, (call) => {
      if (this.isPageTool(call.name)) this.#chat.undelivered.set(call.id, NOT_RUN)
    })
  }

  isPageTool(name: string): boolean {
    return this.#chat.pageNames.has(name)
  }

  /** The server has answered the call, or holds it, so the page never runs it. */
  leaveToServer(call: ToolCall, state: 'answered' | 'held'): void {
    call.state = state
    this.#chat.undelivered.delete(call.id)
  }

  /** Runs the page's calls in order. Only a reply that is over shows which calls those are. */
  async *answer(reply: Reply): AsyncGenerator<[ToolCall, unknown]> {
    for (const call of reply.calls) {
      if (call.state === 'answered' || call.state === 'held') continue
      if (!this.isPageTool(call.name)) continue
      const answer = reply.isCutOff(call) ? CUT_OFF : await this.#call(call)
      call.state = 'answered'
      yield [call, answer]
      if (!this.signal.aborted) this.#chat.undelivered.delete(call.id)
    }
  }

  async #call({ id, name, input }: ToolCall): Promise<unknown> {
    if (this.signal.aborted) return NOT_RUN
    if (this.#declined.has(name)) return STILL_DECLINED
    const controller = new AbortController()
    const answer = this.#agent.call(name, input, { signal: controller.signal })
    this.#chat.undelivered.set(id, answer)
    this.#chat.callInFlight = { answer, controller }
    if (isDecline(await answer)) this.#declined.add(name)
    this.#chat.callInFlight = undefined
    return answer
  }
}

export const endedEarly = (): Error => new Error('The reply ended before it was complete.')
