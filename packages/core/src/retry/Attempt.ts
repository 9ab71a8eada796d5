// The one guard against a second run: an action keeps its key and its run until a caller has heard.
import type { Call } from '../call/Call.js'
import type { AttemptView } from '../call/CallInput.js'
import { outcomeUnknown } from '../call/outcome.js'
import type { KeyStorage, RegistryOptions } from '../definition/registry.js'
import { runtime } from '../runtime/runtime.js'
import { createEmitter } from '../shared/createEmitter.js'
import { randomId } from '../shared/randomId.js'
import { isToolError } from '../shared/ToolError.js'
import type { FailureCode } from '../shared/types.js'
import { isRetryOf, looksLike, type Action } from './action.js'
import {
  clearAttempts,
  MAX_ATTEMPTS,
  readAttempts,
  storageOf,
  tabStorage,
  writeAttempt,
  type AttemptRecord,
} from './storedAttempts.js'

/** How long an outcome waits for the agent that was told to ask later. */
export const KEEP_OUTCOME_MS = 10 * 60_000

/** As much of an outcome as an attempt needs. */
export interface Ending {
  ok: boolean
  code?: FailureCode
}

/** Whoever waits for a run: a call, or the person who submitted a form. */
export interface Waiter extends Pick<Call, 'signal' | 'timedOut'> {
  onFinish(listener: (ending: Ending) => void): void
  onAnswer(listener: (ending: Ending, delivered: boolean) => void): void
  /** These two are for a caller that has been told to ask for the outcome later. */
  isDetached?: boolean
  onHeard?(listener: () => void): void
}

interface Run {
  result: Promise<unknown>
  /** The handler's own signal. */
  signal: AbortSignal
  /** The page on which it began. */
  path?: string
  waiters: number
  /** `abandoned`: it is taken to have hung. */
  state: 'pending' | 'abandoned' | 'settled'
}

/** One intended action and its idempotency key, through all its retries. */
export class Attempt implements AttemptView {
  readonly #record: AttemptRecord
  readonly #changes = createEmitter()
  #run?: Run
  #isDone = false
  /** When it succeeded before the person's eyes, while its agent was away. */
  #keptAt?: number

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
    return this.mayHaveRun && !this.hasSucceeded
  }

  /** As far as an agent that has heard of no success can tell. */
  get mayHaveRun(): boolean {
    return this.#record.unresolved && !this.#isDone
  }

  /** The person knows, so the same action would be a new one of theirs. */
  get hasSucceeded(): boolean {
    return this.#keptAt !== undefined
  }

  /** An agent's retry would get its success, and run nothing. */
  get isKept(): boolean {
    return this.hasSucceeded && Date.now() - this.#keptAt! <= KEEP_OUTCOME_MS
  }

  /** A retry would join its run, which counts until it has settled and its waiters have answered. */
  get isRunning(): boolean {
    const run = this.#run
    return !!run && (run.state === 'pending' || (run.state !== 'abandoned' && run.waiters > 0))
  }

  get path(): string | undefined {
    return this.#run?.path
  }

  isRetriedBy(action: Action): boolean {
    return isRetryOf(this.#record, action)
  }

  /** Runs the handler afresh. From now on, a call with other confirmation text is no retry. */
  start(
    waiter: Waiter,
    action: Action,
    handler: () => Promise<unknown>,
    path?: string,
  ): Promise<unknown> {
    const { values, visible, text } = action
    if (visible) Object.assign(this.#record, { values, visible })
    this.#record.text ??= text
    this.#record.at = Date.now()
    this.#keptAt = undefined
    const run = { signal: waiter.signal, path, waiters: 0, state: 'pending' } as Run
    this.#run = run
    this.#follow(waiter, run)
    // Before the handler, which may leave the page at once.
    this.#changes.emit()
    run.result = handler()
    const settle = (): void => {
      // A later save may have replaced what an abandoned run wrote, so it is never joined again.
      if (run.state === 'pending') run.state = 'settled'
      this.#changes.emit()
    }
    run.result.then(settle, settle)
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
      throw outcomeUnknown('The earlier call for this action was stopped.')
    }
  }

  /** Like `join`, but it only waits, and has no part in the outcome. */
  whenEnded(waiter: Waiter): Promise<void> {
    const run = this.#run!
    return new Promise((resolve) => {
      const unsubscribe = this.subscribe(() => this.isRunning || resolve())
      waiter.onFinish(() => {
        unsubscribe()
        if (waiter.timedOut) this.#abandon(run)
      })
    })
  }

  /** Lets the next retry start afresh, with the same key. */
  abandon(): void {
    if (this.#run) this.#abandon(this.#run)
  }

  /** A later save of its record has succeeded. If that had its own `values`, nothing is in doubt. */
  overtake(base: string, values: string): void {
    if (this.#record.overtakenBy && values === this.#record.values![0]) this.#isDone = true
    this.#record.overtakenBy = base
    this.#changes.emit()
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
      else if (outcome.code === 'outcome_unknown') record.unresolved = true
      this.#changes.emit()
    })
    waiter.onAnswer(({ ok }, delivered) => {
      run.waiters--
      if (ok && delivered) this.#isDone = true
      else if (ok) this.#awaitHearing(waiter)
      this.#changes.emit()
    })
  }

  #awaitHearing(waiter: Waiter): void {
    this.#record.unresolved = true
    if (!waiter.isDetached) return
    this.#keptAt ??= Date.now()
    waiter.onHeard?.(() => {
      this.#isDone = true
      this.#changes.emit()
    })
  }
}

/** The commits whose success no caller has been told of. */
class Attempts {
  /** By key, oldest first. */
  readonly #open = new Map<string, Attempt>()
  #loaded = new WeakSet<KeyStorage>()

  /** The attempts that `action` would retry, latest first. */
  retriedBy(action: Action, options: RegistryOptions, byPerson: boolean): Attempt[] {
    const storage = storageOf(options)
    if (storage && !this.#loaded.has(storage)) {
      this.#loaded.add(storage)
      for (const record of readAttempts(storage) ?? []) {
        if (!this.#open.has(record.key)) this.#add(record, storage)
      }
    }
    return [...this.#open.values()]
      .filter((attempt) => attempt.isRetriedBy(action) && !(byPerson && attempt.hasSucceeded))
      .reverse()
  }

  /** Whether an unresolved attempt may be this very action, though it has another key. */
  hasLookalike(action: Action): boolean {
    return [...this.#open.values()].some(
      (attempt) => attempt.isUnresolved && looksLike(attempt.record, action),
    )
  }

  /** The attempt that `action` retries, or else a new one with a new key. */
  open(action: Action, options: RegistryOptions, byPerson: boolean): Attempt {
    const [earlier] = this.retriedBy(action, options, byPerson)
    return (
      earlier ??
      this.#add({ ...action, key: randomId(), at: 0, unresolved: false }, storageOf(options))
    )
  }

  /** As closing the tab does. A store that the app has chosen is the app's to clear. */
  forget(): void {
    if (this.#loaded.has(tabStorage)) clearAttempts(tabStorage)
    this.#open.clear()
    this.#loaded = new WeakSet()
  }

  #add(record: AttemptRecord, storage?: KeyStorage): Attempt {
    const { key } = record
    const attempt = new Attempt(record)
    this.#open.set(key, attempt)
    if (this.#open.size > MAX_ATTEMPTS) this.#open.delete(this.#open.keys().next().value!)
    attempt.subscribe(() => {
      if (this.#open.get(key) !== attempt) return
      if (attempt.isDone) this.#open.delete(key)
      if (storage) writeAttempt(storage, key, attempt.isDone ? undefined : attempt.record)
    })
    return attempt
  }
}

export const attempts = /* @__PURE__ */ runtime.part('attempts', () => new Attempts())
