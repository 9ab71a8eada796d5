// What the person sees of an agent's work on a tool form, and their way to take it back.
import type { RequestChange } from '../../definition/tool.js'
import { AgentChanges } from '../../ledger/AgentChanges.js'
import { isUnsaved } from '../../ledger/Ledger.js'
import { toText } from '../../ledger/toText.js'
import { timeLimit } from '../../page/clock.js'
import { nextActivity, yieldToRender } from '../../page/wait.js'
import { inWords } from '../../shared/values.js'
import { isSame, readFields, valueOf, type Field, type FieldValue } from '../fields.js'
import type { FormPage } from '../FormPage.js'
import { hasInvalidControl, valueIn } from './edits.js'
import { canHold, PATIENCE_MS, writeValue } from './Fill.js'
import { choicesOf, hasChoices, labelsOf, nameOnPage } from './formSchema.js'
import { holdsSecret, offeredField } from './offered.js'

export class FormReview {
  readonly #page: FormPage
  readonly #changes: AgentChanges
  /** One revert waits for another, as after two quick presses. */
  #reverting = Promise.resolve()

  constructor(page: FormPage) {
    this.#page = page
    this.#changes = new AgentChanges(page.ledger, { show: (changes) => page.set({ changes }) })
  }

  /** An app fills or empties its form without any event. */
  refresh(): void {
    const { element, ledger, getSnapshot } = this.#page
    for (const { field, to } of getSnapshot().changes) {
      const value = element && valueIn(element, field)
      const isAgents = ledger.fields.get(field)?.by === 'agent'
      if (isAgents && !isSame(value, to)) ledger.write(field, value, 'app')
    }
  }

  /** A submit to the app's own handler has saved the changes, unless the page then refuses it. */
  async followOwnSubmit(): Promise<void> {
    const { element, ledger, getSnapshot } = this.#page
    if (!getSnapshot().changes.length) return
    const snapshot = ledger.snapshot()
    await yieldToRender()
    const isRefused = ledger.submittedAt < snapshot.revision || hasInvalidControl(element!)
    if (!isRefused) this.#changes.onSaved(snapshot)
  }

  revert(field?: string): void {
    this.#reverting = this.#reverting.then(() => this.#revert(field)).catch(console.error)
  }

  /** What a submit would change in the record. `before` has the values from before the call's fill. */
  requestChanges(form: HTMLFormElement, before: Map<string, FieldValue>): RequestChange[] {
    const { ledger } = this.#page
    const labelOf = labelsOf(form)
    return [...readFields(form, () => true)].flatMap(([name, field]) => {
      const value = valueOf(field)
      const unfilled = before.has(name) ? before.get(name) : value
      const entry = ledger.fields.get(name)
      const isUnsent =
        entry &&
        isUnsaved(entry) &&
        entry.at > ledger.submittedAt &&
        isSame(entry.now.value, unfilled)
      const record = isUnsent ? (entry.saved ?? entry.loaded)?.value : unfilled
      if (toText(record) === toText(value)) return []

      const change = { field: name, label: nameOnPage(field, labelOf) || inWords(name) }
      const isShown = offeredField(form, name) || before.has(name)
      if (!isShown || field.controls.some(holdsSecret)) return change
      const textOf = (held: unknown): string => toText(withLabels(field, held, labelOf))
      return { ...change, from: textOf(record), to: textOf(value) }
    })
  }

  /** In the form's order, since a list may get its options from an earlier field. */
  async #revert(field?: string): Promise<void> {
    const page = this.#page
    const { element: form, ledger } = page
    if (!form) return
    this.refresh()
    const { record } = ledger
    const isNamed = (name: string): boolean => field === undefined || name === field
    const old = this.#changes.toRevert()
    const names = [
      ...readFields(form, ({ name }) => isNamed(name) && Object.hasOwn(old, name)).keys(),
    ]
    const startedAt = ledger.revision
    const isLate = timeLimit(PATIENCE_MS)
    for (const name of names) {
      const value = old[name] as FieldValue
      while (value && !canHold(offeredField(form, name), value) && !isLate()) await nextActivity()
      if (page.element !== form || ledger.record !== record) return
      const entry = ledger.fields.get(name)
      const target = offeredField(form, name)
      if (!target || (entry?.by === 'person' && entry.at > startedAt)) continue
      await writeValue(target, value)
      // No click empties a radio group, whose change then still stands.
      if (!isSame(valueIn(form, name), entry?.now.value)) page.noteEdit({ name, form }, 'input')
    }
    this.refresh()
  }
}

function withLabels(field: Field, held: unknown, labelOf: (control: Element) => string): unknown {
  if (!hasChoices(field)) return held
  const choices = choicesOf(field)
  return [held].flat().map((value) => {
    const choice = value ? choices.find((each) => each.value === value) : undefined
    return (choice && ('label' in choice ? choice.label : labelOf(choice))) || value
  })
}
