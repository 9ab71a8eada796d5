import type { Call } from '../../call/Call.js'
import { EditGuard } from '../../call/EditGuard.js'
import type { Control } from '../read/controls.js'
import { isBlank, isSame, readField, valueOf, type FieldValue } from '../read/fields.js'
import { offeredFields } from '../read/offered.js'
import { valuesOf } from '../read/values.js'

/** The fields that hold what the person entered. */
export class PersonEdits {
  /** Grows with each edit. */
  count = 0
  private readonly guard = new EditGuard()
  private readonly fields = new Map<string, { value: FieldValue; at: number }>()

  note({ name, form }: Pick<Control, 'name' | 'form'>, eventType: string): void {
    const field = readField(form!, name, () => true)
    if (!field) return
    const value = valueOf(field)
    // `change` repeats, on leaving the control, what `input` has already said.
    const last = this.fields.get(name)
    if (eventType === 'change' && last && isSame(last.value, value)) return
    this.fields.set(name, { value, at: ++this.count })
    this.guard.edited()
  }

  editedSince(count: number, name: string): boolean {
    return (this.fields.get(name)?.at ?? 0) > count
  }

  /** Whether `form` still holds something that the person entered after `count`. */
  holdsEditSince(count: number, form: HTMLFormElement): boolean {
    return [...this.fields].some(([name, edit]) => {
      const field = readField(form, name, () => true)
      if (!field || edit.at <= count) return false
      const value = valueOf(field)
      // An app empties its form without any event. A box that the person unticked is an edit.
      return !isBlank(value) || (value === false && edit.value === false)
    })
  }

  forget(names: Iterable<string> = this.fields.keys(), upTo = this.count): void {
    for (const name of names) if (!this.editedSince(upTo, name)) this.fields.delete(name)
  }

  /** Throws `conflict` if one of `changes` would overwrite an edit that the agent has not seen. */
  assertSeen(call: Call, form: HTMLFormElement, changes: { name: string }[]): void {
    const edited = changes.filter(({ name }) => this.fields.has(name))
    if (!edited.length) return
    const draft = valuesOf(offeredFields(form))
    // An app empties its form without any event.
    const wasEmptied = (name: string): boolean =>
      isBlank(draft[name] as FieldValue) && !isBlank(this.fields.get(name)!.value)
    if (!edited.every(({ name }) => wasEmptied(name))) this.guard.assertSeen(call, { draft })
  }
}
