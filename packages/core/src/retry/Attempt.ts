import type { Call } from '../call/Call.js'
import type { AttemptView } from '../call/CallInput.js'
import { outcomeUnknown } from '../call/outcomeUnknown.js'
import { createEmitter } from '../shared/createEmitter.js'
import { isToolError } from '../shared/ToolError.js'
import type { FailureCode } from '../shared/types.js'
import { isRetryOf, type Action } from './action.js'

/** As much of an outcome as an attempt needs. */
export interface Ending {
  ok: boolean
  code?: FailureCode
}

/** Whoever waits for a run: a call, or the person who submitted a form. */
export interface Waiter extends Pick<Call, 'signal' | 'timedOut'> {
  onFinish(listener: (ending: Ending) => void): void
  onAnswer(listener: (ending: Ending, delivered: boolean) => void): void
}

/** What is known of an attempt apart from its run, and so what can be stored. */
export interface AttemptRecord extends Action {
  key: string
  /** When its handler last started, in milliseconds since the epoch. */
  at: number
  unresolved: boolean
}

interface Run {
  result: Promise<unknown>
  /** The handler's own signal. */
  signal: AbortSignal
  waiters: number
  /** `refused`: the handler said that nothing happened. `abandoned`: it is taken to have hung. */
  state: 'pending' | 'abandoned' | 'refused' | 'settled'
}

/** One intended action and its idempotency key, through all its retries. */
export class Attempt implements AttemptView {
  readonly #record: AttemptRecord
  readonly #changes = createEmitter()
  #run?: Run
  #isDone = false

  readonly subscribe = this.#changes.subscribe

  constructor(record: AttemptRecord) {
    this.#record = record
  }

  get key(): string {
    return this.#record.key
  }

  /** A run that a reload cuts off is unresolved too. */
  get record(): AttemptRecord {
    return { ...this.#record, unresolved: this.#record.unresolved || !!this.#run?.waiters }
  }

  /** A caller has been told of its success, so the same action would now be a new one. */
  get isDone(): boolean {
    return this.#isDone
  }

  get isUnresolved(): boolean {
    return this.#record.unresolved && !this.#isDone
  }

  /** A retry would join its run, which counts until it has settled and its waiters have answered. */
  get isRunning(): boolean {
    const run = this.#run
    return !!run && (run.state === 'pending' || (run.state !== 'abandoned' && run.waiters > 0))
  }

  isRetriedBy(action: Action): boolean {
    return isRetryOf(this.#record, action)
  }

  /** Runs the handler afresh. From now on, a call with other confirmation text is no retry. */
  start(waiter: Waiter, action: Action, handler: () => Promise<unknown>): Promise<unknown> {
    const { values, visible, text } = action
    if (visible) Object.assign(this.#record, { values, visible })
    this.#record.text ??= text
    this.#record.at = Date.now()
    const run = { signal: waiter.signal, waiters: 0, state: 'pending' } as Run
    this.#run = run
    this.#follow(waiter, run)
    // Before the handler, which may leave the page at once.
    this.#changes.emit()
    run.result = handler()
    run.result.then(
      () => (run.state = 'settled'),
      (thrown) => (run.state = isRefusal(thrown) ? 'refused' : 'settled'),
    )
    return run.result
  }

  /** Waits for the run in progress. If that takes too long as well, the next retry starts afresh. */
  async join(waiter: Waiter): Promise<unknown> {
    const run = this.#run!
    this.#follow(waiter, run)
    waiter.onFinish(() => waiter.timedOut && this.#abandon(run))
    try {
      return await run.result
    } catch (thrown) {
      if (isToolError(thrown) || !run.signal.aborted) throw thrown
      throw outcomeUnknown('The earlier call for this action was stopped')
    }
  }

  /** Lets the next retry start afresh, with the same key. */
  abandon(): void {
    if (this.#run) this.#abandon(this.#run)
  }

  #abandon(run: Run): void {
    if (run.state !== 'pending') return
    run.state = 'abandoned'
    this.#record.unresolved = true
  }

  #follow(waiter: Waiter, run: Run): void {
    const record = this.#record
    run.waiters++
    waiter.onFinish((outcome) => {
      if (outcome.ok) record.unresolved = false
      // A refusal says nothing about the runs before it.
      else if (run.state !== 'refused' || outcome.code === 'outcome_unknown')
        record.unresolved = true
      this.#changes.emit()
    })
    waiter.onAnswer(({ ok }, delivered) => {
      run.waiters--
      if (ok && delivered) this.#isDone = true
      else if (ok) record.unresolved = true
      this.#changes.emit()
    })
  }
}

const isRefusal = (thrown: unknown): boolean =>
  isToolError(thrown) && thrown.code !== 'outcome_unknown'
