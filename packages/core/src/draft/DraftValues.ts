import { buildSchema } from '../schema/buildSchema.js'
import type { Schema, Validation } from '../schema/types.js'
import { validate } from '../schema/validate.js'
import { createEmitter } from '../shared/createEmitter.js'
import { harmlessly } from '../shared/harmlessly.js'
import type { Store } from '../shared/Store.js'
import type { DraftState } from './types.js'

/** What the person's form shows: the values and their issues. */
export class DraftValues implements Store<DraftState> {
  readonly initial: DraftState = {
    values: undefined,
    issues: [],
    editedByPerson: false,
    unresolved: undefined,
  }
  #state = this.initial
  #schema?: Schema
  #validations = 0
  readonly #changes = createEmitter()

  readonly subscribe = this.#changes.subscribe
  readonly getSnapshot = (): DraftState => this.#state

  set(values: DraftState['values'], editedByPerson = false): void {
    this.#state = values
      ? { ...this.#state, values, editedByPerson }
      : { ...this.initial, unresolved: this.#state.unresolved }
    this.#revalidate()
    this.#changes.emit()
  }

  setUnresolved(unresolved: DraftState['unresolved']): void {
    if (unresolved === this.#state.unresolved) return
    this.#state = { ...this.#state, unresolved }
    this.#changes.emit()
  }

  setSchema(schema: Schema): void {
    if (schema === this.#schema) return
    this.#schema = schema
    this.#revalidate()
  }

  #revalidate(): void {
    const turn = ++this.#validations
    const { values } = this.#state
    const schema = this.#schema
    if (!values || !schema) return
    const show = ({ issues = [] }: Validation): void => {
      // Equal issues must cause no render: an inline schema would validate again, without end.
      const same = JSON.stringify(issues) === JSON.stringify(this.#state.issues)
      if (same || turn !== this.#validations) return
      this.#state = { ...this.#state, issues }
      this.#changes.emit()
    }
    harmlessly(() => {
      const result = validate(buildSchema(schema), values)
      return result instanceof Promise ? result.then(show) : show(result)
    })
  }
}
