import type { Declaration } from '../declare/Declaration.js'
import { urlChanges } from '../declare/followUrl.js'
import { names } from '../declare/names.js'
import { flush } from '../declare/reconcile.js'
import type { ToolProgress } from '../declare/statusStore.js'
import type { RegistryState } from '../registry.js'
import { callChanges, pageChanges } from '../shared/changes.js'
import { randomId } from '../shared/randomId.js'
import { ToolError } from '../ToolError.js'
import type { AnyTool, Effect, MaybePromise, Outcome } from '../types.js'
import { activeCalls } from './activeCalls.js'
import { deadlinesFor, type Deadlines } from './deadlines.js'
import { effectOf, type Arrival } from './arrival.js'

type Phase = 'waiting' | 'confirming' | 'running' | 'finished'
type StopCode = 'cancelled' | 'timeout' | 'expired'

const LATE = {
  timeout: 'The call took too long',
  expired: 'The person did not answer in time',
}

/** Longer delays overflow `setTimeout`, which then fires at once. */
const MAX_DELAY_MS = 2 ** 31 - 1

let pageId: string | undefined

export const callIdOf = ({ serial }: Arrival): string => `${(pageId ??= randomId())}-${serial}`

/** One call in flight: where it stands, and everything that can stop it. */
export class Call {
  readonly id: string
  readonly arrival: Arrival
  readonly declaration: Declaration
  readonly registry: RegistryState
  readonly deadlines: Deadlines
  effect: Effect
  phase: Phase = 'waiting'
  progress?: ToolProgress
  repairs?: string[]
  /** Set once the handler has started: waits for the page to show what it did. */
  waitForPage?: (deadline: number) => Promise<void>

  private readonly view: string
  private readonly answerListeners: ((outcome: Outcome, heard: boolean) => void)[] = []
  private abortController?: AbortController
  /** Set once the call has had to wait. */
  private stopListening?: () => void
  private stopped?: ToolError
  private interrupt?: (error: ToolError) => void
  private deadline = Infinity
  private whenLate: keyof typeof LATE = 'timeout'
  private timer?: ReturnType<typeof setTimeout>

  constructor(arrival: Arrival, declaration: Declaration) {
    this.id = callIdOf(arrival)
    this.arrival = arrival
    this.declaration = declaration
    this.registry = declaration.placement.registry
    this.effect = effectOf(this.tool)
    this.view = this.currentView()
    this.deadlines = deadlinesFor(this.tool, this.registry.options, arrival)
    this.stopAt(this.deadlines.startBy)

    activeCalls.set(arrival.name, (activeCalls.get(arrival.name) ?? new Set()).add(this))
  }

  /** From the latest committed render. */
  get tool(): AnyTool {
    return this.declaration.tool
  }

  get signal(): AbortSignal {
    return this.controller.signal
  }

  private get controller(): AbortController {
    return (this.abortController ??= new AbortController())
  }

  readonly cancel = (): void => this.stop('cancelled', 'The call was cancelled')

  /** Waits for a step, unless the call is stopped first. */
  wait<T>(step: MaybePromise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.stopped) reject(this.stopped)
      this.interrupt = reject
      let ready = false
      Promise.resolve(step).then((value) => {
        ready = true
        resolve(value)
      }, reject)
      void Promise.resolve().then(() => ready || this.listen())
    })
  }

  /** Throws unless the call may go on at this very moment. Timers can be late; this is not. */
  checkpoint(): void {
    flush()
    this.followPage()
    if (this.arrival.caller?.signal?.aborted) this.cancel()
    if (Date.now() > this.deadline) this.timeOut()
    if (this.stopped) throw this.stopped
  }

  /** Replaces the deadline. The code is `expired` while it is the person who is awaited. */
  stopAt(deadline: number, code: keyof typeof LATE = 'timeout'): void {
    this.deadline = deadline
    this.whenLate = code
    if (this.stopListening) this.startTimer()
  }

  enter(phase: Phase): void {
    this.phase = phase
    callChanges.emit()
  }

  /** The failure for a call that ends early. Work that has begun is never reported as not done. */
  failure(code: StopCode, reason: string): ToolError {
    if (this.phase !== 'running') return new ToolError(code, `${reason}, so nothing ran.`)
    if (this.effect === 'read') return new ToolError(code, `${reason}.`)
    return new ToolError(
      'outcome_unknown',
      `${reason} after its work had begun, so it may have taken effect: check before trying again.`,
    )
  }

  /** `heard` is false when the agent had given up before the answer. */
  onAnswer(listener: (outcome: Outcome, heard: boolean) => void): void {
    this.answerListeners.push(listener)
  }

  /** From here on nothing stops the call. */
  finish(): void {
    clearTimeout(this.timer)
    this.stopListening?.()
    const calls = activeCalls.get(this.arrival.name)!
    calls.delete(this)
    if (!calls.size) activeCalls.delete(this.arrival.name)
    this.enter('finished')
  }

  answer(outcome: Outcome): void {
    const heard = !this.arrival.caller?.signal?.aborted
    for (const listener of this.answerListeners) listener(outcome, heard)
  }

  /** Ends the call early, and aborts its signal. */
  stop(code: StopCode, reason: string): void {
    if (this.stopped) return
    this.stopped = this.failure(code, reason)
    this.interrupt?.(this.stopped)
    this.controller.abort(
      new DOMException(reason, code === 'timeout' ? 'TimeoutError' : 'AbortError'),
    )
  }

  /** Listeners and a timer cost more than all else in a quick call, so only a wait starts them. */
  private listen(): void {
    if (this.stopListening || this.phase === 'finished') return
    const signal = this.arrival.caller?.signal
    const unsubscribe = pageChanges.subscribe(() => this.followPage())
    signal?.addEventListener('abort', this.cancel)
    this.stopListening = () => {
      unsubscribe()
      signal?.removeEventListener('abort', this.cancel)
    }
    this.startTimer()
    this.followPage()
    if (signal?.aborted) this.cancel()
  }

  private startTimer(): void {
    clearTimeout(this.timer)
    const delay = this.deadline - Date.now()
    if (this.phase === 'finished' || delay > MAX_DELAY_MS) return
    this.timer = setTimeout(() => this.timeOut(), delay)
  }

  private timeOut(): void {
    this.stop(this.whenLate, LATE[this.whenLate])
  }

  private currentView(): string {
    return this.tool.confirm
      ? `${urlChanges} ${location.href} ${this.declaration.placement.location}`
      : ''
  }

  private followPage(): void {
    const { name, life, byPerson } = this.arrival
    if (this.declaration.life !== life) {
      if (this.phase !== 'running')
        this.stop('cancelled', 'The page or account changed under the call')
      // The handler may still return a value, as one that navigates does. A commit is left alone.
      else if (this.effect !== 'commit') this.controller.abort()
    } else if (this.phase === 'confirming') {
      const lostName = !byPerson && names.get(name)?.owner !== this.declaration
      if (lostName || this.view !== this.currentView()) {
        this.stop('cancelled', 'The page changed during the confirmation')
      }
    }
  }
}
