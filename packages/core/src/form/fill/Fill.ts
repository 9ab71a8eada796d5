import type { Call } from '../../call/Call.js'
import { invalidInput } from '../../call/parseInput.js'
import { nextActivity } from '../../page/activity.js'
import { watchPage } from '../../page/waitForPage.js'
import { ToolError } from '../../shared/ToolError.js'
import type { Issue } from '../../shared/types.js'
import { defaultButton, elementsOf, isDisabled, memberOf } from '../read/controls.js'
import {
  choicesOf,
  hasChoices,
  isBlank,
  isSame,
  readFields,
  valueOf,
  type Field,
  type FieldValue,
} from '../read/fields.js'
import { isOffered } from '../read/isOffered.js'
import { checkValue, type Verdict } from './checkValue.js'
import type { PersonEdits } from './PersonEdits.js'
import { writeValue } from './writeValue.js'

/** How long the page gets to load a dependent list, or to enable its submit button. */
const PATIENCE_MS = 1000
/** A later field's change may reset an earlier one, which is then written once more. */
const MAX_WRITES = 2

/** One value that the agent sent, judged against the form as it stands. */
interface Entry extends Verdict {
  name: string
  field?: Field
}

export const formChanged = (): ToolError =>
  new ToolError('stale', 'The form changed in the meantime, so the call submitted nothing.')

const lettersOf = (value: unknown): string =>
  String(value)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')

/** False while a dependent list has yet to load the value. */
const canHold = (field: Field | undefined, value: FieldValue): boolean =>
  !!field && (!hasChoices(field) || !checkValue(field, value).problem)

/** One call's changes to a form, and the way back. */
export class Fill {
  private readonly call: Call
  private readonly form: HTMLFormElement
  private readonly sent: Map<string, unknown>
  private readonly edits: PersonEdits
  private readonly editsBefore: number
  private readonly before = new Map<string, FieldValue>()
  private readonly revealed = new Map<string, FieldValue>()
  /** For each write to a field, what the app made of it. */
  private readonly written = new Map<string, FieldValue[]>()

  constructor(call: Call, form: HTMLFormElement, sent: Map<string, unknown>, edits: PersonEdits) {
    this.call = call
    this.form = form
    this.sent = sent
    this.edits = edits
    this.editsBefore = edits.count
    for (const [name, field] of readFields(form)) this.before.set(name, valueOf(field))
  }

  /** The values as the agent means them, for `authorize` to see before anything is written. */
  preview(): [string, unknown][] {
    const entries = this.judge()
    if (entries.some(({ final }) => final)) this.refuse(entries)
    return entries.map(({ name, value }) => [name, value ?? this.sent.get(name)])
  }

  /** Writes one field at a time, since each may change the options and limits of the next. */
  async run(): Promise<void> {
    let entries: Entry[]
    let giveUpAt = 0
    for (;;) {
      this.call.checkpoint()
      if (!memberOf(this.form, 'isConnected')) throw formChanged()
      entries = this.judge()
      const changes = entries.filter(
        ({ field, value, problem }) => field && !problem && !isSame(valueOf(field), value),
      )
      this.edits.assertSeen(this.call, this.form, changes)
      const next = changes.find((entry) => this.needsWrite(entry) && this.mayWrite(entry, entries))
      if (next) {
        await this.write(next)
        giveUpAt = Date.now() + PATIENCE_MS
      } else if (Date.now() < giveUpAt && entries.some((entry) => this.mayYetLoad(entry))) {
        await nextActivity()
      } else break
    }
    this.call.noteRepairs(entries.filter(({ repaired }) => repaired).map(({ name }) => name))
    this.refuse(entries)
    this.refuse(entries.map((entry) => ({ ...entry, problem: this.problemAfterWrite(entry) })))
  }

  /** Throws unless a person could press the submit button now. */
  async assertSubmittable(): Promise<void> {
    const validates = !memberOf(this.form, 'noValidate')
    const issues = new Map<string, Issue>()
    for (const control of elementsOf(this.form)) {
      if (!control.willValidate || control.validity.valid) continue
      const { name: path, validationMessage: message } = control
      // The browser's message can quote the value.
      if (path && isOffered(control)) issues.set(path, { path, message })
      else if (validates) issues.set('', { path: '', message: 'A field needs the person.' })
    }
    if (issues.size) throw invalidInput([...issues.values()])

    const giveUpAt = Date.now() + PATIENCE_MS
    for (let button; (button = defaultButton(this.form)) && isDisabled(button);) {
      if (Date.now() > giveUpAt) {
        throw invalidInput([{ path: '', message: 'The page keeps its submit button disabled.' }])
      }
      await this.call.wait(nextActivity())
    }
  }

  /** Puts back what the form held, except where the person has typed since. */
  async undo(): Promise<void> {
    if (!this.written.size) return
    const giveUpAt = Date.now() + PATIENCE_MS
    // Fields that the fill revealed come first, while they are still there.
    for (const [name, value] of [...[...this.revealed].reverse(), ...this.before]) {
      const find = (): Field | undefined => readFields(this.form).get(name)
      while (!isBlank(value) && !canHold(find(), value) && Date.now() < giveUpAt)
        await nextActivity()
      const field = find()
      if (!field || isSame(valueOf(field), value)) continue
      if (!this.edits.editedSince(this.editsBefore, name)) await writeValue(field, value)
    }
  }

  /** The names that were written. */
  get names(): Iterable<string> {
    return this.written.keys()
  }

  /** In document order, with the names that match no field last. */
  private judge(): Entry[] {
    const fields = readFields(this.form)
    const names = new Set([...fields.keys(), ...this.sent.keys()])
    return [...names]
      .filter((name) => this.sent.has(name))
      .map((name) => {
        const field = fields.get(name)
        if (field) return { name, field, ...checkValue(field, this.sent.get(name)) }
        return { name, problem: 'The form has no such field to fill at present.' }
      })
  }

  private refuse(entries: Entry[]): void {
    const issues = entries.flatMap(({ name, problem }) =>
      problem ? [{ path: name, message: problem }] : [],
    )
    if (issues.length) throw invalidInput(issues)
  }

  private needsWrite({ name, field }: Entry): boolean {
    const results = this.written.get(name)
    return !results || (results.length < MAX_WRITES && !isSame(valueOf(field!), results.at(-1)))
  }

  /** While a value is wrong, the only writes worth making are those that may put it right. */
  private mayWrite(entry: Entry, entries: Entry[]): boolean {
    const wrong = entries.filter(({ problem }) => problem)
    if (!wrong.length) return true
    // No click empties a radio group, so this write has no way back.
    const isOneWay = entry.field!.kind === 'one' && valueOf(entry.field!) === undefined
    if (isOneWay) return wrong.some((each) => this.isWaiting(each))
    return entries.indexOf(entry) < entries.indexOf(wrong.at(-1)!)
  }

  /** The field is plainly waiting for another: it is disabled or hidden, or its list is empty. */
  private isWaiting({ name, field }: Entry): boolean {
    if (field) return hasChoices(field) && !choicesOf(field).some(({ value }) => value)
    return elementsOf(this.form).some((control) => control.name === name)
  }

  private mayYetLoad({ field, problem }: Entry): boolean {
    return !!problem && (!field || hasChoices(field))
  }

  private async write({ name, field, value }: Entry): Promise<void> {
    const results = this.written.get(name) ?? []
    this.written.set(name, results)
    if (!this.before.has(name) && !results.length) this.revealed.set(name, valueOf(field!))
    const waitForPage = watchPage(this.call.declaration.owner.watchRender)
    await writeValue(field!, value)
    await waitForPage(this.call.deadlines.startBy)
    const rendered = readFields(this.form).get(name)
    results.push(rendered && valueOf(rendered))
  }

  /** The app may reformat text, but a value that it threw away must not pass for filled. */
  private problemAfterWrite({ name, field, value }: Entry): string | undefined {
    const shown = valueOf(field!)
    const kept =
      isSame(shown, value) ||
      (field!.kind === 'text' &&
        (lettersOf(shown) === lettersOf(value) || (!!shown && shown !== this.before.get(name))))
    if (!kept) return 'The page did not accept this value.'
    const [control] = field!.controls
    return control.validity.customError ? control.validationMessage : undefined
  }
}
