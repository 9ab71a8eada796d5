import { isRefusal } from '../call/outcome.js'
import type { Ending, Waiter } from '../retry/Attempt.js'
import { createEmitter } from '../shared/createEmitter.js'
import { runAt } from '../shared/runAt.js'

/** A submit with no call behind it, waiting for a run of `onSubmit` as a call would. */
export class PersonSubmit implements Waiter {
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
