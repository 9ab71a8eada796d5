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

  /** Throws `conflict` with the current values, unless the agent sent `call` knowing them. */
  assertSeen(call: Call, current: FailureDetails): void {
    if (call.arrival.serial > this.#lastUnawareCall) return
    const edits = this.#edits
    call.onAnswer(({ ok, ...failure }, delivered) => {
      const wasTold = delivered && !ok && 'draft' in failure && edits === this.#edits
      if (wasTold) this.#lastUnawareCall = Math.min(this.#lastUnawareCall, calls.lastSerial)
    })
    throw new ToolError(
      'conflict',
      'The person has edited these values: keep their changes, given in "draft", and call again.',
      current,
    )
  }
}
