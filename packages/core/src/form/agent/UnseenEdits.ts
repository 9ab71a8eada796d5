import type { Call } from '../../call/Call.js'
import { EditGuard } from '../../call/EditGuard.js'
import type { PersonEdits } from '../PersonEdits.js'
import { isBlank, type FieldValue } from '../read/fields.js'
import { valuesOf } from '../read/values.js'
import { offeredFields } from './read/offered.js'

/** Keeps an agent's fill from overwriting what the person entered. */
export class UnseenEdits {
  readonly #edits: PersonEdits
  readonly #guard = new EditGuard()
  /** The count of edits that the guard has been told of. */
  #counted = 0

  constructor(edits: PersonEdits) {
    this.#edits = edits
  }

  /** Throws `conflict` if one of `changes` would overwrite an edit that the agent has not seen. */
  assertSeen(call: Call, form: HTMLFormElement, changes: { name: string }[]): void {
    const entered = new Map(this.#edits.since(0))
    const edited = changes.filter(({ name }) => entered.has(name))
    if (!edited.length) return
    const draft = valuesOf(offeredFields(form))
    // An app empties its form without any event.
    const wasEmptied = (name: string): boolean =>
      isBlank(draft[name] as FieldValue) && !isBlank(entered.get(name)!.value)
    if (edited.every(({ name }) => wasEmptied(name))) return

    if (this.#counted < this.#edits.count) this.#guard.edited()
    this.#counted = this.#edits.count
    this.#guard.assertSeen(call, { draft })
  }
}
