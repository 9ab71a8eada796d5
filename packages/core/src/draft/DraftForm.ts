import { isEdit, Ledger, type Author, type Entry, type Snapshot } from '../ledger/Ledger.js'
import { deepCopy, lookOf, withoutUndefined, type Values } from '../ledger/values.js'
import { nextTask } from '../page/clock.js'
import { yieldToRender } from '../page/wait.js'
import { writes } from '../page/writes.js'
import { runtime } from '../runtime/runtime.js'
import type { Schema, Validation } from '../schema/types.js'
import { createEmitter } from '../shared/createEmitter.js'
import { harmlessly } from '../shared/harmlessly.js'
import type { Store } from '../shared/types.js'
import type { DraftModel, DraftOptions, DraftState, ModelEvent } from './types.js'
import { validateForm } from './validateForm.js'

const PRESSES = ['pointerdown', 'click']
const INPUTS = [...PRESSES, 'keydown', 'input', 'change', 'paste', 'drop']

const BLANK = /* @__PURE__ */ lookOf(undefined)

/** The form at one moment, which no later change reaches. */
export interface Reading extends Snapshot {
  values: Values
  options: DraftOptions<Schema>
}

/**
 * A draft's values, in the app's model or else in its own store. It keeps their ledger, by looking
 * at them around each of the person's inputs and whenever the app may have changed them.
 */
export class DraftForm implements Store<DraftState> {
  readonly ledger = new Ledger(lookOf)
  readonly initial: DraftState = {
    values: undefined,
    issues: [],
    changes: [],
    editedByPerson: false,
    unresolved: undefined,
  }
  /** Those of the latest render. */
  options!: DraftOptions<Schema>
  /** The person's latest key or press, anywhere on the page. */
  lastInput?: Event
  /** There has been one since the last save or load, so in doubt a change is the person's. */
  mayBePerson = false
  /**
   * Set until an agent's patch has rendered. `due` has the looks that the model has yet to show.
   * `isAlone`: the person has done nothing meanwhile.
   */
  patch?: { due: Map<string, string>; isAlone: boolean }
  /** The revision of the agent's latest change. */
  preparedAt = 0
  /** Says that the person has changed a field, and gives the revision of their change before. */
  readonly edits = createEmitter<[number]>()
  readonly submits = createEmitter<[HTMLFormElement?]>()

  #state = this.initial
  readonly #changes = createEmitter()
  #validations = 0
  /** What `edit` has written to a model that shows it only after a render. */
  #unrendered?: Values
  /** A model is not read before its draft is first enabled, since its form may not exist yet. */
  #hasBegun = false
  #hasLoaded = false
  /** The app is still reacting to the latest input. */
  #isReacting = false
  #isLookDue = false
  #stopWatching?: () => void

  readonly subscribe = this.#changes.subscribe
  readonly getSnapshot = (): DraftState => this.#state

  get model(): DraftModel | undefined {
    return this.options?.model as DraftModel | undefined
  }

  update(options: DraftOptions<Schema>): void {
    const hasNewSchema = options.schema !== this.options?.schema
    this.options = options
    if (hasNewSchema) this.#revalidate()
    // Not at once: Vue would take the model's values for a part of the options.
    if (this.model) queueMicrotask(this.#report)
  }

  show(patch: Partial<DraftState>): void {
    const keys = Object.keys(patch) as (keyof DraftState)[]
    if (keys.every((key) => patch[key] === this.#state[key])) return
    this.#state = { ...this.#state, ...patch }
    if ('values' in patch) this.#revalidate()
    this.#changes.emit()
  }

  /** Follows the person and the model. Calling it again does nothing. */
  watch(): void {
    if (this.#stopWatching) return
    const unsubscribe = this.model?.subscribe?.(this.#report)
    const listen = (method: 'addEventListener' | 'removeEventListener'): void => {
      for (const type of [...INPUTS, 'submit']) window[method](type, this.#onEvent, true)
    }
    listen('addEventListener')
    this.#stopWatching = () => {
      listen('removeEventListener')
      unsubscribe?.()
    }
  }

  unwatch(): void {
    this.#stopWatching?.()
    this.#stopWatching = undefined
  }

  read(): Reading {
    const values = withoutUndefined(deepCopy(this.look()))
    return { ...this.ledger.snapshot(), values, options: this.options }
  }

  /** Enters in the ledger what has changed since the last look. Returns the live values. */
  look(author?: Author): Values {
    const { ledger, model } = this
    const values = this.#values
    const changed = this.#changedIn(values)
    const asksModel = changed.length || this.#hasLoaded
    const edited = asksModel ? model?.edited?.() : undefined
    const { editedAt } = ledger

    for (const name of changed) {
      const entry = ledger.fields.get(name) ?? ledger.write(name, undefined, 'app')
      const by = author ?? this.#authorOf(name, entry, values[name], edited)
      const written = ledger.write(name, deepCopy(values[name]), by)
      ledger.noteNamed(written, edited?.includes(name))
      if (by === 'person') this.#notePlace(written)
    }
    if (this.#hasLoaded) ledger.load(edited)
    // Edits that are older than the draft will outlast it too, so they only hold back a patch.
    if (!this.#hasBegun) this.preparedAt = ledger.submittedAt = ledger.revision
    this.#hasBegun = true
    this.#hasLoaded = false
    if (ledger.editedAt > editedAt) this.edits.emit(editedAt)
    this.showEdits()
    return values
  }

  showEdits(): void {
    const isNewEdit = (entry: Entry): boolean =>
      entry.at > this.preparedAt &&
      !this.ledger.isStray(entry) &&
      (isEdit(entry) || (entry.by === 'person' && this.ledger.seenBy.size > 0))
    this.show({ editedByPerson: [...this.ledger.fields.values()].some(isNewEdit) })
  }

  /** The person's change, which the app has handed to `edit`. */
  edit(patch: Values): void {
    const { model, ledger } = this
    this.look()
    this.mayBePerson = true
    ledger.revision++
    if (model) {
      const before = lookOf(this.#values)
      harmlessly(() => model.set(deepCopy(patch)))
      if (lookOf(this.#values) === before) this.#holdUntilRendered(patch)
    } else this.show({ values: { ...this.#values, ...patch } })
    this.look('person')
  }

  /** What changes from now on is the person's doing. */
  expectInput(): void {
    this.mayBePerson = true
    if (this.patch) this.patch.isAlone = false
    this.#lookSoon()
    this.#isReacting = this.#isLookDue
  }

  /** A send has succeeded. A widget may yet hand over what was typed during it. */
  noteSuccess(): void {
    this.mayBePerson &&= !PRESSES.includes(this.lastInput?.type ?? 'click')
  }

  /** Nothing that the form holds now is anyone's unsent work. */
  settle(): void {
    const { ledger } = this
    if (!this.model) this.show({ values: undefined })
    this.look('app')
    for (const [name, entry] of ledger.fields) {
      if (!ledger.isStray(entry)) ledger.write(name, entry.now.value, 'app')
    }
    this.mayBePerson = false
    this.endDraft()
  }

  /** The agent's next prepare starts afresh. */
  endDraft(): void {
    this.ledger.seenBy = new Map()
    this.showEdits()
  }

  get #values(): Values {
    return { ...(this.model ? this.model.get() : this.#state.values), ...this.#unrendered }
  }

  #changedIn(values: Values): string[] {
    const { fields } = this.ledger
    return [...new Set([...fields.keys(), ...Object.keys(values)])].filter((name) => {
      const value = values[name]
      const now = fields.get(name)?.now
      const isSame = typeof value !== 'object' && value === now?.value
      return !isSame && lookOf(value) !== (now?.look ?? BLANK)
    })
  }

  /** The one rule for whose change it is. `edited` is the model's word, if it has one. */
  #authorOf(name: string, entry: Entry, value: unknown, edited?: readonly string[]): Author {
    const look = lookOf(value)
    const isNamed = edited?.includes(name)
    // A box that nobody has ticked is a library's default.
    if (value === false && entry.now.look === BLANK) return 'app'
    // An app may have restored edits, as after a reload.
    if (!this.#hasBegun) return isNamed ? 'person' : 'app'
    if (this.#hasLoaded && !isNamed) return 'app'
    if (this.patch) {
      const { due, isAlone } = this.patch
      const isPatched = look === due.get(name)
      // If the value comes again, as after a reset, that is not this write.
      due.delete(name)
      if (isAlone || isPatched) return 'agent'
    }
    // No event leaves the frame of a rich text editor.
    if (!this.mayBePerson && document.activeElement?.localName !== 'iframe') return 'app'
    // To a library, the old value is no edit, whether the person typed it back or the app reset it.
    const isBack =
      look === entry.loaded?.look || look === entry.saved?.look || (entry.isNamed && !isNamed)
    return (isBack ? this.#isReacting : (isNamed ?? true)) ? 'person' : 'app'
  }

  #notePlace(entry: Entry): void {
    // Vue can edit a draft on the server.
    const focused = globalThis.document?.activeElement
    const target = this.lastInput?.target as Element | undefined
    // A list that opens outside its form hands the focus back.
    entry.form = target?.closest?.('form') ?? focused?.closest('form')
    entry.control = target === focused ? target : undefined
  }

  #holdUntilRendered(patch: Values): void {
    const held = (this.#unrendered = { ...this.#unrendered, ...patch })
    void yieldToRender().then(() => {
      if (this.#unrendered === held) this.#unrendered = undefined
      this.#lookSoon()
    })
  }

  readonly #onEvent = (event: Event): void => {
    const target = event.target as HTMLFormElement
    if (event.type === 'submit') return this.submits.emit(target)
    if (writes.isWriting || target.closest?.('button:disabled')) return
    // What changed before this input is not its doing.
    this.#lookAtModel()
    this.lastInput = event
    this.expectInput()
  }

  readonly #report = (event?: ModelEvent): void => {
    const { ledger } = this
    if (event === 'submit') return this.submits.emit()
    if (event === 'load') this.#hasLoaded = true
    // A change that is undone before the look has still been seen.
    if (ledger.savedAt === ledger.revision && this.#stopWatching) {
      harmlessly(() => this.#changedIn(this.#values).length && ledger.revision++)
    }
    this.#lookSoon()
  }

  /** In the next task, by when it is known whether the same press has opened another record. */
  #lookSoon(): void {
    if (this.#isLookDue || !this.model || !this.#hasBegun) return
    this.#isLookDue = true
    void nextTask().then(() => {
      this.#lookAtModel()
      this.#isLookDue = this.#isReacting = false
    })
  }

  #lookAtModel(): void {
    if (!this.model || !this.#hasBegun) return
    runtime.reconciler.flush()
    try {
      this.look()
    } catch {
      // A model may throw while its record loads. A call that needs its values reports that.
    }
  }

  #revalidate(): void {
    const turn = ++this.#validations
    const { values } = this.#state
    const show = ({ issues = [] }: Partial<Validation>): void => {
      // Equal issues must cause no render: an inline schema would validate again, without end.
      const isSame = JSON.stringify(issues) === JSON.stringify(this.#state.issues)
      if (!isSame && turn === this.#validations) this.show({ issues })
    }
    harmlessly(() => {
      const result = values && this.options ? validateForm(this.options.schema, values) : {}
      return result instanceof Promise ? result.then(show) : show(result)
    })
  }
}
