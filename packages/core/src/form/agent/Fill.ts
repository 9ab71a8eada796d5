import type { Call } from '../../call/Call.js'
import { invalidInput } from '../../call/failure.js'
import { isDisplayed } from '../../page/display.js'
import { enter, focusedElement, leave } from '../../page/focus.js'
import { watchPage } from '../../page/PageWatch.js'
import { nextActivity } from '../../page/wait.js'
import { writes } from '../../page/writes.js'
import { ToolError } from '../../shared/ToolError.js'
import type { Issue } from '../../shared/types.js'
import {
  elementsOf,
  isBlank,
  isCheckable,
  isControl,
  isDisabled,
  isSame,
  memberOf,
  readField,
  readFields,
  valueOf,
  type Control,
  type Field,
  type FieldValue,
} from '../fields.js'
import type { FormPage } from '../FormPage.js'
import { checkReadBack, checkValue, type Verdict } from './checkValue.js'
import { assertEditsSeen } from './edits.js'
import { choicesOf, hasChoices } from './formSchema.js'
import { isOffered, offeredField, offeredFields } from './offered.js'
import { submitButton } from './submitButton.js'

/** Acts on a control and tabs on. */
async function visit(control: Control, act: () => void): Promise<void> {
  await writes.make(() => enter(control, act))
  await writes.make(() => leave(control))
}

function announce(control: Control): void {
  for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }))
}

function setValue(control: Control, value: FieldValue): void {
  if (Array.isArray(value)) {
    for (const option of (control as HTMLSelectElement).options) {
      option.selected = value.includes(option.value)
    }
  } else {
    // React wraps the element's own setter, and ignores the event for a value that it saw set.
    Reflect.set(Object.getPrototypeOf(control) as object, 'value', String(value ?? ''), control)
  }
  announce(control)
}

/** Changes a field as a person would, so that any framework or form library hears of it. */
export async function writeValue({ kind, controls }: Field, value: FieldValue): Promise<void> {
  if (!isCheckable(controls[0])) return visit(controls[0], () => setValue(controls[0], value))
  for (const box of controls as HTMLInputElement[]) {
    const wanted = kind === 'boolean' ? value : [value].flat().includes(box.value)
    // A chosen radio stays chosen. Emptying it in silence would leave its value in the app's state.
    if (box.checked !== wanted && (wanted || box.type === 'checkbox'))
      await visit(box, () => box.click())
  }
}

/** Blurs the field that the person is in, as a press of the submit button would. */
async function leaveFocusedField(form: HTMLFormElement): Promise<void> {
  const focused = focusedElement()
  if (isControl(focused) && focused.form === form) await writes.make(() => leave(focused))
}

/** How long the page gets to load a dependent list, or to enable its submit button. */
export const PATIENCE_MS = 1000
/** A later field's change may reset an earlier one, which is then written once more. */
const MAX_WRITES = 2
/** A large fill is written in this many batches, and all its values are judged between them. */
const BATCHES = 20

/** Each change takes the browser some 20 ms, and a call must be answered in time. */
const MAX_CHANGES = 500

/** One value that the agent sent, judged against the form as it stands. */
interface Entry extends Verdict {
  name: string
  field?: Field
}

export const formChanged = (): ToolError =>
  new ToolError('stale', 'The form changed in the meantime, so the call submitted nothing.')

const isChange = ({ field, value, problem }: Entry): boolean =>
  !!field && !problem && !isSame(valueOf(field), value)

/** A field that is not there yet counts as one change, and each box to be clicked as one. */
function changesOf(entry: Entry): number {
  const { field, value, problem } = entry
  if (problem) return 1
  if (field!.kind !== 'many' || !isCheckable(field!.controls[0])) return Number(isChange(entry))
  const wanted = new Set(value as string[])
  const boxes = field!.controls as HTMLInputElement[]
  return boxes.filter((box) => box.checked !== wanted.has(box.value)).length
}

/** No click empties a radio group, so a write to an empty one has no way back. */
const isOneWay = (field: Field): boolean => field.kind === 'one' && valueOf(field) === undefined

/** The field is plainly waiting for another: it is disabled or hidden, or its list is empty. */
function isWaiting({ name, field }: Entry, controlNames: Set<string>): boolean {
  if (!field) return controlNames.has(name)
  return hasChoices(field) && !choicesOf(field).some(({ value }) => value)
}

/** False while a dependent list has yet to load the value. */
export const canHold = (field: Field | undefined, value: FieldValue): boolean =>
  !!field && (!hasChoices(field) || !checkValue(field, value).problem)

/** One call's changes to a form, and the way back. */
export class Fill {
  readonly #call: Call
  readonly #form: HTMLFormElement
  readonly #sent: Map<string, unknown>
  readonly #page: FormPage
  readonly #revisionBefore: number
  readonly #before = new Map<string, FieldValue>()
  readonly #revealed = new Map<string, FieldValue>()
  readonly #touched = new Set<Control>()
  /** For each write to a field, what the app made of it. */
  readonly #written = new Map<string, FieldValue[]>()

  constructor(call: Call, form: HTMLFormElement, sent: Map<string, unknown>, page: FormPage) {
    this.#call = call
    this.#form = form
    this.#sent = sent
    this.#page = page
    this.#revisionBefore = page.ledger.revision
    for (const [name, field] of offeredFields(form)) this.#before.set(name, valueOf(field))
  }

  /** What the fields held before the fill, with those that it has revealed and written. */
  get before(): Map<string, FieldValue> {
    return new Map([...this.#before, ...this.#revealed])
  }

  /** The values as the agent means them, for `authorize` to see before anything is written. */
  preview(): [string, unknown][] {
    const entries = this.#judgeAll()
    const changes = entries.reduce((sum, entry) => sum + changesOf(entry), 0)
    if (changes > MAX_CHANGES) {
      const message = `One call can change ${MAX_CHANGES} controls, and this would change ${changes}.`
      throw invalidInput([{ path: '', message }])
    }
    if (entries.some(({ final }) => final)) this.#refuse(entries)
    return entries.map(({ name, value }) => [name, value ?? this.#sent.get(name)])
  }

  /** Writes one field at a time, since each may change the options and limits of the next. */
  async run(): Promise<void> {
    const batchSize = Math.ceil(this.#sent.size / BATCHES)
    let entries: Entry[]
    let giveUpAt = 0
    for (;;) {
      this.#checkpoint()
      entries = this.#judgeAll()
      assertEditsSeen(this.#call, this.#page, entries.filter(isChange))
      const batch = this.#toWrite(entries).slice(0, batchSize)
      if (batch.length) {
        await this.#writeBatch(batch.map(({ name }) => name))
        giveUpAt = Date.now() + PATIENCE_MS
      } else if (Date.now() < giveUpAt && entries.some((entry) => this.#mayYetLoad(entry))) {
        await nextActivity()
      } else break
    }
    this.#call.noteRepairs(entries.filter(({ repaired }) => repaired).map(({ name }) => name))
    this.#refuse(entries)
    this.#refuse(
      entries.map(({ name, field, value }) => ({
        name,
        problem: checkReadBack(field!, value, this.#before.get(name)),
      })),
    )
  }

  /** Throws unless a person could press the submit button now. */
  async assertSubmittable(): Promise<void> {
    // What the person has typed may reach the app's state only when they leave the field.
    await leaveFocusedField(this.#form)
    const validates = !memberOf(this.#form, 'noValidate')
    const issues = new Map<string, Issue>()
    for (const control of elementsOf(this.#form)) {
      if (!control.willValidate || control.validity.valid) continue
      const { name: path, validationMessage: message } = control
      // The browser's message can quote the value.
      if (path && isOffered(control)) issues.set(path, { path, message })
      else if (validates) issues.set('', { path: '', message: 'A field needs the person.' })
    }
    if (issues.size) throw invalidInput([...issues.values()])

    const giveUpAt = Date.now() + PATIENCE_MS
    for (let button; (button = submitButton(this.#form)) && isDisabled(button);) {
      if (Date.now() > giveUpAt) {
        throw invalidInput([{ path: '', message: 'The page keeps its submit button disabled.' }])
      }
      await this.#call.wait(nextActivity())
    }
  }

  /** Puts back what the form held, except where the person has typed since. */
  async undo(mayGoOn: () => boolean): Promise<void> {
    if (!this.#written.size) return
    const giveUpAt = Date.now() + PATIENCE_MS
    // Fields that the fill revealed come first, while they are still there.
    for (const [name, value] of [...[...this.#revealed].reverse(), ...this.#before]) {
      const find = (): Field | undefined => this.#fieldToRestore(name)
      while (
        !isBlank(value) &&
        isDisplayed(this.#form) &&
        !canHold(find(), value) &&
        Date.now() < giveUpAt
      )
        await nextActivity()
      if (!mayGoOn()) return
      const field = find()
      if (!field || isSame(valueOf(field), value)) continue
      if (!this.#wasEdited(name)) await writeValue(field, value)
    }
  }

  /** The fill stands, so what it changed is the agent's, unless the person has typed over it. */
  enterInLedger(): void {
    const { ledger } = this.#page
    const fields = readFields(this.#form, () => true)
    for (const [name, before] of this.before) {
      const field = fields.get(name)
      const value = field && valueOf(field)
      const isChanged = this.#written.has(name) || (field && !isSame(before, value))
      if (!isChanged || this.#wasEdited(name)) continue
      const old = ledger.fields.get(name)
      const isRecords = !old || !isSame(old.now.value, before) || old.at <= ledger.submittedAt
      if (isRecords) ledger.write(name, before, 'app')
      const entry = ledger.write(name, value, 'agent')
      // Whatever the person makes of the agent's value is an edit, even the old one.
      Object.assign(entry, {
        form: this.#form,
        loaded: entry.saved ?? entry.loaded,
        saved: undefined,
      })
    }
  }

  /** Whether the person has changed the field during this call. */
  #wasEdited(name: string): boolean {
    const entry = this.#page.ledger.fields.get(name)
    return entry?.by === 'person' && entry.at > this.#revisionBefore
  }

  /** A form that was hidden meanwhile offers nothing, and would show the agent's values again. */
  #fieldToRestore(name: string): Field | undefined {
    if (isDisplayed(this.#form)) return offeredField(this.#form, name)
    return readField(this.#form, name, (control) => this.#touched.has(control))
  }

  #checkpoint(): void {
    this.#call.checkpoint()
    if (!memberOf(this.#form, 'isConnected')) throw formChanged()
  }

  #judge(name: string, field: Field | undefined): Entry {
    if (field) return { name, field, ...checkValue(field, this.#sent.get(name)) }
    return { name, problem: 'The form has no such field to fill at present.' }
  }

  /** In document order, with the names that match no field last. */
  #judgeAll(): Entry[] {
    const fields = readFields(
      this.#form,
      (control) => this.#sent.has(control.name) && isOffered(control),
    )
    const names = new Set([...fields.keys(), ...this.#sent.keys()])
    return [...names].map((name) => this.#judge(name, fields.get(name)))
  }

  #refuse(entries: Entry[]): void {
    const issues = entries.flatMap(({ name, problem }) =>
      problem ? [{ path: name, message: problem }] : [],
    )
    if (issues.length) throw invalidInput(issues)
  }

  #needsWrite({ name, field }: Entry): boolean {
    const results = this.#written.get(name)
    return !results || (results.length < MAX_WRITES && !isSame(valueOf(field!), results.at(-1)))
  }

  /** While a value is wrong, the only writes worth making are those that may put it right. */
  #toWrite(entries: Entry[]): Entry[] {
    const wrong = entries.filter(({ problem }) => problem)
    const lastWrong = entries.findLastIndex(({ problem }) => problem)
    const names = new Set(elementsOf(this.#form).map(({ name }) => name))
    const isAnyWaiting = wrong.some((entry) => isWaiting(entry, names))
    return entries.filter((entry, at) => {
      if (!isChange(entry) || !this.#needsWrite(entry)) return false
      if (!wrong.length) return true
      return isOneWay(entry.field!) ? isAnyWaiting : at < lastWrong
    })
  }

  #mayYetLoad({ field, problem }: Entry): boolean {
    return !!problem && (!field || hasChoices(field))
  }

  async #writeBatch(names: string[]): Promise<void> {
    const waitForPage = watchPage(this.#call.declaration.owner.watchRender)
    try {
      for (const name of names) await this.#write(name)
    } finally {
      await waitForPage(this.#call.deadlines.startBy)
    }
    for (const name of names) {
      const rendered = offeredField(this.#form, name)
      this.#written.get(name)?.push(rendered && valueOf(rendered))
    }
  }

  /** The field is judged afresh, since the page or the person may have changed it in this batch. */
  async #write(name: string): Promise<void> {
    this.#checkpoint()
    const entry = this.#judge(name, offeredField(this.#form, name))
    if (!isChange(entry)) return
    assertEditsSeen(this.#call, this.#page, [entry])

    const field = entry.field!
    if (!this.#written.has(name)) {
      this.#written.set(name, [])
      if (!this.#before.has(name)) this.#revealed.set(name, valueOf(field))
    }
    field.controls.forEach((control) => this.#touched.add(control))
    await writeValue(field, entry.value)
  }
}
