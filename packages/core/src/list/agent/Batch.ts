// An action with `each`. Every row is an attempt of its own, so a retry of any subset keeps its key.
import { isSameRecord, type Call } from '../../call/Call.js'
import type { ExecuteContext } from '../../definition/tool.js'
import { toAction, type Action } from '../../retry/action.js'
import { attempts, type Attempt, type Ending, type Waiter } from '../../retry/Attempt.js'
import { runtime } from '../../runtime/runtime.js'
import { runAt } from '../../shared/runAt.js'
import { ToolError } from '../../shared/ToolError.js'
import type { Failure, RowFailure } from '../../shared/types.js'
import type { RowId } from '../types.js'
import type { Target } from './Rows.js'

/** So that one row which hangs holds up no other, and a server is not flooded. */
const AT_ONCE = 4
/** The rows' time ends this long before the call's, which would not say which rows are done. */
const ANSWER_MS = 500

/** Where one row stands in a job: a call and its retries, linked by the rows that they share. */
interface Progress {
  job: Set<Progress>
  /** Set once the row has succeeded. It ends the row's key. */
  end?: () => void
  /** When an agent was first told of that, as the serial of the latest call. */
  toldAt?: number
}

const progresses = /* @__PURE__ */ runtime.part('rows', () => new WeakMap<Attempt, Progress>())

export interface RowRunner {
  /** Rejects unless the row has succeeded. */
  run(target: Target, context: ExecuteContext): Promise<unknown>
  explain(target: Target, thrown: unknown): Failure
}

const aborted = (signal: AbortSignal): Promise<never> =>
  new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)))

export class Batch {
  readonly #call: Call
  readonly #actions: Map<Target, Action>
  /** The rows that an earlier call has done, and this one skips. */
  readonly skipped: Target[]
  /** Those that are done, though this call means them afresh. */
  readonly #repeated: Target[] = []

  /** `spellings` are those of the input. `lastActOn` gives the serial of the latest action on a row. */
  constructor(
    call: Call,
    targets: Target[],
    spellings: unknown[],
    lastActOn: (id: RowId) => number,
  ) {
    this.#call = call
    this.#actions = new Map(
      targets.map((target) => {
        const values = spellings.map((input) => ['row', `${target.id}`, input])
        return [target, toAction(call.arrival.name, call.placement, { values })]
      }),
    )
    const isBehind = (target: Target): boolean => {
      const attempt = this.#attemptOf(target)
      const toldAt = attempt && progresses.get(attempt)?.toldAt
      return !!toldAt && (!attempt.isKept || lastActOn(target.id) > toldAt)
    }
    const done = targets.filter((target) => this.#attemptOf(target)?.hasSucceeded)
    // One row that can never succeed must not bar the others from this action for good.
    if (done.length === targets.length) this.#repeated = done.filter(isBehind)
    this.skipped = done.filter((target) => !this.#repeated.includes(target))
  }

  /** An earlier run may have taken effect on one of the rows. */
  get isInDoubt(): boolean {
    return [...this.#actions.keys()].some((target) => this.#attemptOf(target)?.isUnresolved)
  }

  /** Resolves with the answer if every row is done. */
  async run(runner: RowRunner, context: ExecuteContext): Promise<{ done: RowId[] }> {
    const call = this.#call
    const targets = [...this.#actions.keys()]
    const opened = this.#open()
    const failures = new Map<Target, Failure>()

    const stop = new AbortController()
    const { executeMs, answerBy } = call.deadlines
    const endBy = Math.min(Date.now() + executeMs, answerBy) - Math.min(ANSWER_MS, executeMs / 10)
    const timeout = new DOMException('The row took too long', 'TimeoutError')
    const cancelTimer = runAt(endBy, () => stop.abort(timeout))
    call.signal.addEventListener('abort', () => stop.abort(call.signal.reason))

    const waiting = targets.filter((target) => !this.skipped.includes(target))
    let left = waiting.length
    const work = async (): Promise<void> => {
      for (let target; (target = waiting.shift());) {
        const failure =
          this.#whyNotStart(stop.signal) ??
          (await this.#runRow(target, opened.get(target)!, runner, {
            ...context,
            signal: stop.signal,
          }))
        if (failure) failures.set(target, failure)
        const ended = targets.length - --left
        context.progress(`${ended} of ${targets.length}`, ended / targets.length)
      }
    }
    await Promise.all(Array.from({ length: AT_ONCE }, work)).finally(cancelTimer)

    const done = targets.filter((target) => !failures.has(target)).map(({ id }) => id)
    if (!failures.size) return { done }
    const failed = targets.flatMap((target): RowFailure[] => {
      const failure = failures.get(target)
      return failure ? [{ id: target.id, code: failure.code, error: failure.error }] : []
    })
    const message = `${done.length} of ${targets.length} rows are done. A call with the same input runs only the others.`
    throw new ToolError('partial', message, { done, failed })
  }

  /** The agent has been told which rows are done. Once all of a job's are, their keys end. */
  noteHeard(): void {
    for (const target of this.#actions.keys()) {
      const attempt = this.#attemptOf(target)
      const progress = attempt && progresses.get(attempt)
      if (!progress?.end) continue
      progress.toldAt ??= this.#call.arrival.serial
      const job = [...progress.job]
      if (job.every(({ toldAt }) => toldAt)) job.forEach(({ end }) => end!())
    }
  }

  #attemptOf(target: Target): Attempt | undefined {
    return attempts.retriedBy(this.#actions.get(target)!, this.#call.registry.options, false)[0]
  }

  /** Gives each row its attempt, and makes one job of them and of the jobs that they are in. */
  #open(): Map<Target, Attempt> {
    for (const target of this.#repeated) {
      const attempt = this.#attemptOf(target)
      if (attempt) progresses.get(attempt)?.end?.()
    }
    const job = new Set<Progress>()
    const opened = new Map<Target, Attempt>()
    for (const [target, action] of this.#actions) {
      const attempt = attempts.open(action, this.#call.registry.options, false)
      const progress = progresses.get(attempt) ?? { job }
      progresses.set(attempt, progress)
      for (const each of [progress, ...progress.job]) job.add(Object.assign(each, { job }))
      opened.set(target, attempt)
    }
    return opened
  }

  /** The app's handler may read live state, so no row starts on another account or record. */
  #whyNotStart(signal: AbortSignal): Failure | undefined {
    runtime.reconciler.flush()
    if (signal.aborted) {
      const code = signal.reason?.name === 'TimeoutError' ? 'timeout' : 'cancelled'
      return { ok: false, code, error: 'The call ended before this row started.' }
    }
    if (isSameRecord(this.#call)) return
    const error = 'The page or account changed before this row started.'
    return { ok: false, code: 'cancelled', error }
  }

  async #runRow(
    target: Target,
    attempt: Attempt,
    runner: RowRunner,
    context: ExecuteContext,
  ): Promise<Failure | undefined> {
    // Another call may have done it while the person read the request.
    if (attempt.hasSucceeded) return
    const { signal } = context
    const wasInDoubt = attempt.isUnresolved
    const listeners: ((ending: Ending, delivered: boolean) => void)[] = []
    // As for an agent that is away, a success keeps its key until it counts as heard.
    const waiter: Waiter = {
      signal,
      get timedOut() {
        return signal.reason?.name === 'TimeoutError'
      },
      isDetached: true,
      onFinish: (listener) => listeners.push(listener),
      onAnswer: (listener) => listeners.push(listener),
      onHeard: (end) => (progresses.get(attempt)!.end = end),
    }
    const handler = () => runner.run(target, { ...context, idempotencyKey: attempt.key })

    let failure: Failure | undefined
    try {
      await Promise.race([
        aborted(signal),
        attempt.isRunning
          ? attempt.join(waiter)
          : attempt.start(waiter, this.#actions.get(target)!, handler),
      ])
    } catch (thrown) {
      failure = runner.explain(target, thrown)
    }
    for (const listener of listeners) listener(failure ?? { ok: true }, false)
    if (!failure || !wasInDoubt || failure.code === 'outcome_unknown') return failure
    return { ...failure, error: `${failure.error} The earlier attempt may have taken effect.` }
  }
}
