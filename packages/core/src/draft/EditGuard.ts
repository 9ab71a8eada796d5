import type { Call } from '../call/Call.js'
import { lastSerial } from '../call/arrival.js'
import { ToolError } from '../ToolError.js'
import type { FailureDetails } from '../types.js'

/** Keeps an agent from overwriting an edit of the person's that it has not seen. */
export class EditGuard {
  private edits = 0
  /** Calls up to this serial were sent without knowing the latest edit. */
  private blindUpTo = 0

  /** Returns whether the agent had seen everything until this edit. */
  edited(): boolean {
    const wasSeen = this.blindUpTo !== Infinity
    this.edits++
    this.blindUpTo = Infinity
    return wasSeen
  }

  reset(): void {
    this.edits++
    this.blindUpTo = 0
  }

  /** Throws `conflict` with the current values, unless the agent sent `call` knowing them. */
  assertSeen(call: Call, current: FailureDetails): void {
    if (call.arrival.serial > this.blindUpTo) return
    const { edits } = this
    call.onAnswer(({ ok, ...failure }, heard) => {
      const told = heard && !ok && 'draft' in failure
      if (told && edits === this.edits) this.blindUpTo = Math.min(this.blindUpTo, lastSerial())
    })
    throw new ToolError(
      'conflict',
      'The person has edited these values: keep their changes, given in "draft", and call again.',
      current,
    )
  }
}
