// One call from its arrival to its answer, who makes it, and the calls that are under way.
import { hasEnded } from '../declare/place.js'
import { asksPerson, effectOf, type AnyTool, type ConfirmRequest } from '../definition/tool.js'
import type { PageWatch } from '../page/PageWatch.js'
import { runtime } from '../runtime/runtime.js'
import type { DeclaredTool, Extension, Placement, RegistryState } from '../runtime/types.js'
import type { BuiltSchema } from '../schema/types.js'
import { randomId } from '../shared/randomId.js'
import { ToolError } from '../shared/ToolError.js'
import type { Effect, MaybePromise, Outcome, ToolProgress } from '../shared/types.js'
import type { AttemptView, CallInput, Intent } from './CallInput.js'
import { deadlinesFor, Timer, type Deadlines } from './deadlines.js'
import { outcomeUnknown } from './outcome.js'

/** What a host passes as the second argument of `execute`. */
export interface Client {
  signal?: AbortSignal
  requestUserInteraction?(ask: () => Promise<unknown>): Promise<unknown>
}

/** How a call gets the person's approval. */
export interface Approval {
  /** Takes the document's one confirmation, until the returned function is called. */
  reserve(call: Call): () => void
  /** Waits for a good moment to ask. Resolves with whether it had to wait. */
  waitForPause(call: Call): Promise<boolean>
  /** Resolves only if the person approved. */
  ask(call: Call, words: Omit<ConfirmRequest, 'callId' | 'tool'>): Promise<void>
}

/** An agent or the person, and the steps that each brings to the flow. Only an agent has them all. */
export interface Caller {
  readonly byPerson: boolean
  /** How long it waits for an answer. One that comes later has reached nobody. */
  readonly patienceMs: number
  /** The limits and waits that come before the input is read. */
  admit?(call: Call): Promise<void>
  readInput: InputReader
  /** Throws unless the caller knows which record the input would go to. */
  assertSeen?(call: Call, input: CallInput): void
  approval?: Approval
  /** Runs as a handler starts that may change the page. */
  watchPage?(call: Call): PageWatch
  /** The call's answer will describe the page as it is now, or only the part that `section` declares. */
  showPage?(call: Call, section?: DeclaredTool): void
  /** Turns what the handler returned into what the caller gets. */
  checkOutput?(call: Call, schema: BuiltSchema | undefined, returned: unknown): Promise<unknown>
  /** Takes the place of `checkOutput` for a tool with `result`. */
  resultOf?(call: Call, returned: unknown, input: unknown): Promise<unknown>
  /** Waits for the page, and resolves with the outcome to answer with. */
  beforeAnswer?(call: Call, outcome: Outcome): Promise<Outcome>
}

/** What is fixed at the moment a call comes in. */
export interface Arrival {
  readonly id: string
  /** Grows with each call. */
  readonly serial: number
  readonly name: string
  readonly input: unknown
  readonly at: number
  readonly caller: Caller
  readonly client?: Client
}

export type InputReader = (call: Call) => Promise<CallInput>

/** What a draft or form gives `declareTool`. */
export type ToolExtension = Extension<Call, CallInput>

type Phase = 'waiting' | 'confirming' | 'running' | 'finished'
type StopCode = 'cancelled' | 'timeout' | 'expired'

const LATE = {
  timeout: 'The call took too long',
  expired: 'The person did not answer in time',
}

/** Whether an answer given now would reach the caller. A frozen page can answer long after. */
export const isAwaited = ({ at, caller, client }: Arrival): boolean =>
  !client?.signal?.aborted && Date.now() - at <= caller.patienceMs

/** One call in flight: where it stands, and everything that can stop it. */
export class Call {
  readonly arrival: Arrival
  #declaration!: DeclaredTool
  /** These three are from when the call reached its tool. */
  #placement!: Placement
  #generation!: number
  #url!: string
  #deadlines!: Deadlines
  #effect!: Effect
  /** What may change at present without ending the call. */
  #expected?: 'url' | 'page'

  #phase: Phase = 'waiting'
  #hasStarted = false
  #attempt?: AttemptView
  #input?: CallInput
  #intent: Intent = {}
  #progress?: ToolProgress
  #repairs: string[] = []
  #page?: PageWatch

  readonly #finishListeners: ((outcome: Outcome) => void)[] = []
  readonly #answerListeners: ((outcome: Outcome, delivered: boolean) => void)[] = []
  readonly #hearingListeners: (() => void)[] = []
  #isDetached = false
  /** The time spent waiting for the person, by which the deadlines are put off. */
  #personMs = 0
  #abortController?: AbortController
  /** Set once the call has had to wait. */
  #stopListening?: () => void
  #stopped?: { code: StopCode; error: ToolError }
  #interrupt?: (error: ToolError) => void
  readonly #timer = new Timer(() => this.#timeOut())
  #whenLate: keyof typeof LATE = 'timeout'

  constructor(arrival: Arrival, declaration: DeclaredTool) {
    this.arrival = arrival
    this.#bindTo(declaration)
  }

  get id(): string {
    return this.arrival.id
  }

  get declaration(): DeclaredTool {
    return this.#declaration
  }

  /** From the latest committed render. */
  get tool(): AnyTool {
    return this.declaration.tool
  }

  /** Where its tool stood when the call arrived. */
  get placement(): Placement {
    return this.#placement
  }

  get registry(): RegistryState {
    return this.placement.registry
  }

  /** Its tool has neither gone nor been reset since the call arrived. */
  get isCurrent(): boolean {
    return this.#declaration.generation === this.#generation
  }

  get deadlines(): Deadlines {
    return this.#deadlines
  }

  get effect(): Effect {
    return this.#effect
  }

  get phase(): Phase {
    return this.#phase
  }

  /** It has started the handler, or joined a run of it. */
  get hasStarted(): boolean {
    return this.#hasStarted
  }

  /** It has started or joined a write that has a key, so an error leaves the outcome unknown. */
  get hasSent(): boolean {
    return !!this.#attempt && this.#effect !== 'read'
  }

  get timedOut(): boolean {
    return this.#stopped?.code === 'timeout'
  }

  /** The agent has been told to ask for the outcome later. */
  get isDetached(): boolean {
    return this.#isDetached
  }

  /** The host's side of the call, for as long as the agent's request is open. */
  get client(): Client | undefined {
    return this.#isDetached ? undefined : this.arrival.client
  }

  /** The attempt that it has started or joined. */
  get attempt(): AttemptView | undefined {
    return this.#attempt
  }

  /** Set once it has been read. */
  get input(): CallInput | undefined {
    return this.#input
  }

  get intent(): Intent {
    return this.#intent
  }

  get progress(): ToolProgress | undefined {
    return this.#progress
  }

  /** The paths of the arguments that were repaired. */
  get repairs(): string[] {
    return this.#repairs
  }

  /** Set once a handler has started that changes the page, or has a `result`. */
  get page(): PageWatch | undefined {
    return this.#page
  }

  /** Made on first use: most quick handlers never look at it. */
  get signal(): AbortSignal {
    return this.#controller.signal
  }

  get #controller(): AbortController {
    return (this.#abortController ??= new AbortController())
  }

  noteInput(input: CallInput): void {
    this.#input = input
    this.#intent = input.identity ?? { values: [input.sent, input.value] }
  }

  noteText(text: string): void {
    this.#intent = { ...this.#intent, text }
  }

  noteRepairs(paths: string[]): void {
    this.#repairs = paths
  }

  reportProgress(progress: ToolProgress): void {
    this.#progress = progress
    runtime.callChanges.emit()
  }

  readonly cancel = (): void => this.stop('cancelled', 'The call was cancelled')

  /** Waits for a step, unless the call is stopped first. */
  wait<T>(step: MaybePromise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#stopped) reject(this.#stopped.error)
      this.#interrupt = reject
      let ready = false
      Promise.resolve(step).then((value) => {
        ready = true
        resolve(value)
      }, reject)
      void Promise.resolve().then(() => ready || this.#listen())
    })
  }

  /** Waits up to `ms` for the person, whose time does not count against the call's. */
  async waitForPerson<T>(step: () => MaybePromise<T>, ms = this.#deadlines.personMs): Promise<T> {
    const since = Date.now()
    this.stopAt(since + ms, 'expired')
    const value = await this.wait(step())
    this.checkpoint()
    this.#personMs += Date.now() - since
    this.#setDeadlines()
    return value
  }

  /** Waits for a step of the call's own that may change the URL, as filling a form does. */
  async waitThroughUrlChange<T>(step: () => Promise<T>): Promise<T> {
    this.checkpoint()
    this.#expected = 'url'
    const value = await this.wait(step())
    this.checkpoint()
    this.#expected = undefined
    this.#url = this.#readUrl()
    return value
  }

  /** Waits for another page, and goes on with the tool there that `step` resolves with. */
  async waitForNextPage(step: () => Promise<DeclaredTool>): Promise<void> {
    this.#expected = 'page'
    const declaration = await this.wait(step())
    this.#expected = undefined
    this.#bindTo(declaration)
    this.checkpoint()
  }

  /** Throws unless the call may go on at this very moment. Timers can be late; this is not. */
  checkpoint(): void {
    runtime.reconciler.flush()
    this.#followPage()
    if (this.client?.signal?.aborted) this.cancel()
    if (this.#timer.isPast) this.#timeOut()
    if (this.#stopped) throw this.#stopped.error
  }

  /** Replaces the deadline. The code is `expired` while it is the person who is awaited. */
  stopAt(deadline: number, code: keyof typeof LATE = 'timeout'): void {
    this.#whenLate = code
    this.#timer.moveTo(deadline)
  }

  startConfirming(): void {
    this.#enter('confirming')
  }

  /** `tool` is that of the render whose handler runs. */
  startRunning(tool: AnyTool, attempt?: AttemptView): void {
    const { executeMs, answerBy } = this.#deadlines
    this.#effect = effectOf(tool)
    if (this.#effect !== 'read' || tool.result) this.#page = this.arrival.caller.watchPage?.(this)
    this.stopAt(Math.min(Date.now() + executeMs, answerBy))
    this.#hasStarted = true
    this.#attempt = attempt
    this.#enter('running')
  }

  /** The failure for a call that ends early. Work that has begun is never reported as not done. */
  failure(code: StopCode, reason: string): ToolError {
    if (!this.#hasStarted) return new ToolError(code, `${reason}, so nothing ran.`)
    if (this.#effect === 'read') return new ToolError(code, `${reason}.`)
    return outcomeUnknown(`${reason} after its work had begun.`)
  }

  /** Ends the call early, and aborts its signal. */
  stop(code: StopCode, reason: string): void {
    if (this.#stopped) return
    this.#stopped = { code, error: this.failure(code, reason) }
    this.#interrupt?.(this.#stopped.error)
    this.#controller.abort(
      new DOMException(reason, code === 'timeout' ? 'TimeoutError' : 'AbortError'),
    )
  }

  /** When the outcome is known, before the wait for the page. */
  onFinish(listener: (outcome: Outcome) => void): void {
    this.#finishListeners.push(listener)
  }

  /** `delivered` is false when the caller had given up, or must have, before the answer. */
  onAnswer(listener: (outcome: Outcome, delivered: boolean) => void): void {
    this.#answerListeners.push(listener)
  }

  /** When the caller has the answer: at once or, for a detached call, when it asks again. */
  onHeard(listener: () => void): void {
    this.#hearingListeners.push(listener)
  }

  /** The agent's request ends, and the call goes on without it. */
  detach(): void {
    this.client?.signal?.removeEventListener('abort', this.cancel)
    this.#isDetached = true
  }

  /** From here on nothing stops the call. */
  finish(outcome: Outcome): void {
    this.#timer.stop()
    this.#stopListening?.()
    for (const listener of this.#finishListeners) listener(outcome)
    this.#enter('finished')
  }

  answer(outcome: Outcome): void {
    const delivered = !this.#isDetached && isAwaited(this.arrival)
    if (delivered) this.hear()
    for (const listener of this.#answerListeners) listener(outcome, delivered)
  }

  hear(): void {
    for (const listener of this.#hearingListeners.splice(0)) listener()
  }

  #bindTo(declaration: DeclaredTool): void {
    this.#declaration = declaration
    this.#placement = declaration.placement
    this.#generation = declaration.generation
    this.#url = this.#readUrl()
    this.#effect = effectOf(this.tool)
    this.#setDeadlines()
    // At once, or a trip away and back could pass unnoticed.
    if (asksPerson(this.tool)) this.#listen()
  }

  /** A request is about the page on which it was made. The person may save and leave in one press. */
  #readUrl(): string {
    if (!asksPerson(this.tool) || this.arrival.caller.byPerson) return ''
    return `${location.href} ${this.#declaration.placement.location}`
  }

  #setDeadlines(): void {
    // No client waits on the person's call.
    const from = this.arrival.caller.byPerson ? Infinity : this.arrival.at + this.#personMs
    this.#deadlines = deadlinesFor(this.tool, this.registry.options, from)
    this.stopAt(this.#deadlines.startBy)
  }

  #enter(phase: Phase): void {
    this.#phase = phase
    runtime.callChanges.emit()
  }

  /** Listeners and a timer cost more than all else in a quick call, so only a wait starts them. */
  #listen(): void {
    if (this.#stopListening || this.#phase === 'finished') return
    const signal = this.client?.signal
    const follow = (): void => this.#followPage()
    const leave = (): void => {
      if (!this.#hasStarted) this.stop('cancelled', 'The person left the page')
    }
    const stops = [runtime.pageChanges.subscribe(follow), runtime.urlChanges.subscribe(follow)]
    signal?.addEventListener('abort', this.cancel)
    window.addEventListener('pagehide', leave)
    this.#stopListening = () => {
      stops.forEach((stop) => stop())
      signal?.removeEventListener('abort', this.cancel)
      window.removeEventListener('pagehide', leave)
    }
    this.#timer.start()
    follow()
    if (signal?.aborted) this.cancel()
  }

  #timeOut(): void {
    this.stop(this.#whenLate, LATE[this.#whenLate])
  }

  #followPage(): void {
    const isBarred = this.declaration.placement.barsAgents && !this.arrival.caller.byPerson
    if (isBarred && !(this.#hasStarted && this.#effect === 'commit')) {
      return this.stop('cancelled', 'Agents were switched off')
    }
    if (this.#expected === 'page') return
    if (!this.isCurrent) {
      if (!this.#hasStarted) this.stop('cancelled', 'The page or account changed under the call')
      // The handler may still return a value, as one that navigates does. A commit is left alone.
      else if (this.#effect !== 'commit') this.#controller.abort()
    } else if (!this.#hasStarted && !this.#expected && this.#url !== this.#readUrl()) {
      this.stop('cancelled', 'The page changed during the confirmation')
    }
  }
}

/** The call's tool is still mounted for the same account and record, though it may not be listed. */
export const isSameRecord = ({ declaration, placement }: Call): boolean =>
  declaration.mountedAt > 0 && !hasEnded(placement, declaration.placement)

class Calls {
  /** The unfinished calls, by tool name. */
  readonly #active = new Map<string, Set<Call>>()
  #serial = 0
  #pageId?: string

  /** The serial of the latest call to have arrived. */
  get lastSerial(): number {
    return this.#serial
  }

  /** Returns a check for whether a call, by its id, had arrived by now. */
  arrivedSoFar(): (id: string) => boolean {
    const last = this.#serial
    return (id) => Number(id.split('-').at(-1)) <= last
  }

  arrive(details: Pick<Arrival, 'name' | 'input' | 'caller' | 'client'>, at = Date.now()): Arrival {
    const serial = ++this.#serial
    return { ...details, serial, id: `${(this.#pageId ??= randomId())}-${serial}`, at }
  }

  open(arrival: Arrival, declaration: DeclaredTool): Call {
    const call = new Call(arrival, declaration)
    const named = this.#active.get(arrival.name) ?? new Set()
    this.#active.set(arrival.name, named.add(call))
    call.onFinish(() => {
      named.delete(call)
      if (!named.size) this.#active.delete(arrival.name)
    })
    return call
  }

  /** The unfinished calls to one tool. */
  to(name: string): Call[] {
    return [...(this.#active.get(name) ?? [])]
  }

  byId(callId: string): Call | undefined {
    return this.all().find(({ id }) => id === callId)
  }

  all(): Call[] {
    return [...this.#active.values()].flatMap((named) => [...named])
  }
}

export const calls = /* @__PURE__ */ runtime.part('calls', () => new Calls())
