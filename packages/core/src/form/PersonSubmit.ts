import { runAt } from '../call/deadlines.js'
import { outcomeUnknown, toFailure } from '../call/toFailure.js'
import type { Waiter } from '../retry/Attempt.js'
import { createEmitter } from '../shared/createEmitter.js'
import type { Outcome } from '../shared/types.js'

/** A submit with no call behind it, waiting for a run of `onSubmit` as a call would. */
export class PersonSubmit implements Waiter {
  readonly signal: AbortSignal
  timedOut = false
  readonly #finishes = createEmitter<[Outcome]>()
  readonly #answers = createEmitter<[Outcome, boolean]>()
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
      this.#end(toFailure(outcomeUnknown('The submit took too long'), {}))
    })
    try {
      const value = await run
      this.#end({ ok: true, value })
      return value
    } catch (thrown) {
      this.#end(toFailure(thrown, {}))
      throw thrown
    } finally {
      cancelTimer()
    }
  }

  #end(outcome: Outcome): void {
    if (this.#hasEnded) return
    this.#hasEnded = true
    this.#finishes.emit(outcome)
    this.#answers.emit(outcome, !this.signal.aborted)
  }
}
