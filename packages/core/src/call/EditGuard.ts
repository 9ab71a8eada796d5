import { ToolError } from '../shared/ToolError.js'
import type { FailureDetails } from '../shared/types.js'
import type { Call } from './Call.js'
import { calls } from './calls.js'

/** Keeps an agent from overwriting an edit of the person's that it has not seen. */
export class EditGuard {
  #edits = 0
  /** The serial of the last call that was sent without knowing the latest edit. */
  #lastUnawareCall = 0

  /** Returns whether the agent had seen everything until this edit. */
  edited(): boolean {
    const wasSeen = this.#lastUnawareCall !== Infinity
    this.#edits++
    this.#lastUnawareCall = Infinity
    return wasSeen
  }

  reset(): void {
    this.#edits++
    this.#lastUnawareCall = 0
  }

  isUnseenBy(call: Call): boolean {
    return call.arrival.serial <= this.#lastUnawareCall
  }

  /** The answer to `call` shows the edits so far, so the calls that arrive after it know them. */
  showIn(call: Call): void {
    const edits = this.#edits
    call.onAnswer((outcome, delivered) => {
      const wasTold = delivered && (outcome.ok || 'draft' in outcome) && edits === this.#edits
      if (wasTold) this.#lastUnawareCall = Math.min(this.#lastUnawareCall, calls.lastSerial)
    })
  }

  /** Throws `conflict` with the current values, unless the agent sent `call` knowing them. */
  assertSeen(call: Call, current: FailureDetails): void {
    if (!this.isUnseenBy(call)) return
    this.showIn(call)
    throw new ToolError(
      'conflict',
      'The person has edited these values: keep their changes, given in "draft", and call again.',
      current,
    )
  }
}
