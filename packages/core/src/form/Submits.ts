import { throwIfFailed } from '../call/outcome.js'
import { EXECUTE_MS } from '../definition/tool.js'
import { until } from '../page/wait.js'
import { toAction } from '../retry/action.js'
import { attempts, type Attempt } from '../retry/Attempt.js'
import type { Placement } from '../runtime/types.js'
import { randomId } from '../shared/randomId.js'
import { PersonSubmit } from './PersonSubmit.js'
import { identityOf, submittedValues } from './read/values.js'
import type { AnyFormOptions } from './types.js'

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
