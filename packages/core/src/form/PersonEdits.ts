import type { Control } from './read/controls.js'
import { isSame, readField, valueOf, type FieldValue } from './read/fields.js'

interface Edit {
  value: FieldValue
  at: number
}

/** The fields that hold what the person entered. */
export class PersonEdits {
  /** Grows with each edit. */
  count = 0
  /** The count when the record last changed, and when the app's own handler last ran. */
  atReset = 0
  atSubmit = 0
  readonly #fields = new Map<string, Edit>()

  note({ name, form }: Pick<Control, 'name' | 'form'>, eventType: string): void {
    const field = readField(form!, name, () => true)
    if (!field) return
    const value = valueOf(field)
    // `change` repeats, on leaving the control, what `input` has already said.
    const last = this.#fields.get(name)
    if (eventType === 'change' && last && isSame(last.value, value)) return
    this.#fields.set(name, { value, at: ++this.count })
  }

  editedSince(count: number, name: string): boolean {
    return (this.#fields.get(name)?.at ?? 0) > count
  }

  /** The edits after `count` that have not been saved, each with its field's name. */
  since(count: number): [string, Edit][] {
    return [...this.#fields].filter(([, { at }]) => at > count)
  }

  noteReset(): void {
    this.atReset = this.atSubmit = this.count
  }

  noteSubmit(): void {
    this.atSubmit = this.count
  }

  forget(names: Iterable<string> = this.#fields.keys(), upTo = this.count): void {
    for (const name of names) if (!this.editedSince(upTo, name)) this.#fields.delete(name)
  }
}
