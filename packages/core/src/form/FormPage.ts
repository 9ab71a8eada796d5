import { Ledger } from '../ledger/Ledger.js'
import { createEmitter } from '../shared/createEmitter.js'
import { fingerprint } from '../shared/fingerprint.js'
import { randomId } from '../shared/randomId.js'
import type { Store } from '../shared/types.js'
import { differIn } from '../shared/values.js'
import { isControl, memberOf, readField, valueOf, type Control } from './fields.js'
import { Submits } from './Submits.js'
import type { FormState } from './types.js'

/** What both halves know of the form on screen. */
export class FormPage implements Store<FormState> {
  readonly ledger = new Ledger(fingerprint)
  readonly submits = new Submits()
  /** A call has been answered, and the old values are still being put back. */
  isRestoring = false
  readonly initial: FormState = { active: false, changes: [] }
  // Random, since another copy of the library may mark forms in the same page.
  #state: FormState = { ...this.initial, id: randomId() }
  #found?: HTMLFormElement
  #shadowRoot?: ShadowRoot
  readonly #changes = createEmitter()

  readonly subscribe = this.#changes.subscribe
  readonly getSnapshot = (): FormState => this.#state

  get selector(): string {
    return `form[data-tool-form="${this.#state.id}"]`
  }

  get root(): Document | ShadowRoot {
    return this.#shadowRoot ?? document
  }

  /** Found by an attribute, since a `ref` among the props would displace the app's own. */
  get element(): HTMLFormElement | undefined {
    const { selector } = this
    const found = this.#found
    const isCurrent =
      found && memberOf(found, 'isConnected') && memberOf(found, 'matches').call(found, selector)
    if (!isCurrent) this.#found = this.root.querySelector<HTMLFormElement>(selector) ?? undefined
    return this.#found
  }

  holds(target: unknown): target is Control {
    return isControl(target) && target.form === this.element
  }

  noteEdit({ name, form }: Pick<Control, 'name' | 'form'>, eventType: string): void {
    const field = readField(form!, name, () => true)
    if (!field) return
    const value = valueOf(field)
    // `change` repeats, on leaving the control, what `input` has already said.
    const isRepeat = this.ledger.fields.get(name)?.now.look === fingerprint(value)
    if (eventType !== 'change' || !isRepeat) this.ledger.write(name, value, 'person').form = form
  }

  moveTo(shadowRoot: ShadowRoot): void {
    this.#shadowRoot = shadowRoot
  }

  set(patch: Partial<FormState>): void {
    const next = { ...this.#state, ...patch }
    if (!patch.changes && !differIn(this.#state, next, ['active', 'open'])) return
    this.#state = next
    this.#changes.emit()
  }
}
