import { isRefusal, throwIfFailed } from '../call/outcome.js'
import { EXECUTE_MS } from '../definition/tool.js'
import { until } from '../page/wait.js'
import { toAction } from '../retry/action.js'
import { attempts, type Attempt, type Ending, type Waiter } from '../retry/Attempt.js'
import type { Placement } from '../runtime/types.js'
import { createEmitter } from '../shared/createEmitter.js'
import { randomId } from '../shared/randomId.js'
import { runAt } from '../shared/runAt.js'
import { identityOf, submittedValues } from './fields.js'
import type { AnyFormOptions } from './types.js'

/** A submit with no call behind it, waiting for a run of `onSubmit` as a call would. */
class PersonSubmit implements Waiter {
  readonly signal: AbortSignal
  timedOut = false
  readonly #finishes = createEmitter<[Ending]>()
  readonly #answers = createEmitter<[Ending, boolean]>()
  #hasEnded = false

  readonly onFinish = this.#finishes.subscribe
  readonly onAnswer = this.#answers.subscribe

  constructor(signal: AbortSignal) {
    this.signal = signal
  }

  /** Past `deadline` it counts as timed out, though the result is still passed on if it comes. */
  async waitFor(run: Promise<unknown>, deadline = Infinity): Promise<unknown> {
    const cancelTimer = runAt(deadline, () => {
      this.timedOut = true
      this.#end({ ok: false, code: 'outcome_unknown' })
    })
    try {
      const value = await run
      this.#end({ ok: true })
      return value
    } catch (thrown) {
      this.#end({ ok: false, code: isRefusal(thrown) ? 'failed' : 'outcome_unknown' })
      throw thrown
    } finally {
      cancelTimer()
    }
  }

  #end(ending: Ending): void {
    if (this.#hasEnded) return
    this.#hasEnded = true
    this.#finishes.emit(ending)
    this.#answers.emit(ending, !this.signal.aborted)
  }
}

/** Runs `onSubmit` for the person and for agents. */
export class Submits {
  #count = 0
  /** The runs of `onSubmit` that have not settled. One that is overdue holds up nothing. */
  readonly #running = new Set<{ byCall: boolean; dueAt: number }>()
  /** No deadline ends the person's run, so it is left to itself when the form goes. */
  readonly #startedByPerson = new Set<Attempt>()

  /** Counts the submit events. */
  get count(): number {
    return this.#count
  }

  get isBusy(): boolean {
    return [...this.#running].some(({ dueAt }) => Date.now() < dueAt)
  }

  get isPersonBusy(): boolean {
    return [...this.#running].some(({ byCall, dueAt }) => !byCall && Date.now() < dueAt)
  }

  /** The form has gone, or now shows another record. */
  release(): void {
    this.#running.clear()
    this.#startedByPerson.forEach((attempt) => attempt.abandon())
    this.#startedByPerson.clear()
  }

  noteEvent(): void {
    this.#count++
  }

  /** A submit that no call of ours stands behind: the person's, or a declarative call's. */
  forEvent(
    event: SubmitEvent & { agentInvoked?: boolean },
    options: AnyFormOptions,
    placement: Placement,
    signal: AbortSignal,
  ): Promise<unknown> {
    event.preventDefault()
    const form = event.target as HTMLFormElement
    const values = submittedValues(form, event.submitter)
    const action = toAction(options.name, placement, identityOf(form, values))
    const attempt = attempts.open(action, placement.registry.options, !event.agentInvoked)
    const submit = new PersonSubmit(signal)
    if (attempt.isRunning) return submit.waitFor(attempt.join(submit), dueAt(options))

    const save = (): unknown =>
      options.onSubmit!(values, {
        agentInvoked: !!event.agentInvoked,
        signal,
        params: { ...placement.params },
        sent: values,
        callId: randomId(),
        idempotencyKey: attempt.key,
        proof: undefined,
        progress: () => {},
        until: (read) => until(read, signal),
      })
    this.#startedByPerson.add(attempt)
    const run = attempt.start(submit, action, () => this.track(false, options, save))
    return submit.waitFor(run).finally(() => this.#startedByPerson.delete(attempt))
  }

  /** Runs `onSubmit`, and counts the form as busy meanwhile. */
  async track(byCall: boolean, options: AnyFormOptions, save: () => unknown): Promise<unknown> {
    const run = { byCall, dueAt: dueAt(options) }
    this.#running.add(run)
    try {
      return await throwIfFailed(await save(), true)
    } finally {
      this.#running.delete(run)
    }
  }
}

const dueAt = ({ timeoutMs = EXECUTE_MS }: AnyFormOptions): number => Date.now() + timeoutMs
