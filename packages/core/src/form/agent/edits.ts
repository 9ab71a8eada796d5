// What the ledger of a tool form means for agents, judged against the form as it stands.
import { calls, type Call } from '../../call/Call.js'
import { invalidInput } from '../../call/failure.js'
import { assertSeen, showIn } from '../../ledger/conflicts.js'
import { isEdit, type Entry } from '../../ledger/Ledger.js'
import { isDisplayed } from '../../page/display.js'
import { yieldToRender } from '../../page/wait.js'
import { writes } from '../../page/writes.js'
import { fingerprint } from '../../shared/fingerprint.js'
import { ToolError } from '../../shared/ToolError.js'
import {
  elementsOf,
  isBlank,
  isSame,
  readField,
  valueOf,
  valuesOf,
  type Control,
  type FieldValue,
} from '../fields.js'
import type { FormPage } from '../FormPage.js'
import { isOffered, offeredFields } from './offered.js'

export function valueIn(form: HTMLFormElement, name: string): FieldValue {
  const field = readField(form, name, () => true)
  return field && valueOf(field)
}

/** An app empties its form without any event. */
const wasEmptied = (form: HTMLFormElement, name: string, { now }: Entry): boolean =>
  isBlank(valueIn(form, name)) && !isBlank(now.value as FieldValue)

/** The person enters a field, so what it holds, unless that is their edit, is the record's. */
export function noteEntering({ ledger }: FormPage, { form, name }: Control): void {
  const entry = ledger.fields.get(name)
  const value = valueIn(form!, name)
  const isKept =
    entry && (isEdit(entry) ? !wasEmptied(form!, name, entry) : isSame(entry.now.value, value))
  if (name && !isKept) ledger.write(name, value, 'app')
}

/**
 * A button such as "use this time" sets a field through the app's state, with no `input` event.
 * What the person's click changes in that way is their edit too.
 */
export async function noteClickEdits(page: FormPage, tool: string): Promise<void> {
  const form = page.element
  if (!form || calls.to(tool).length) return
  const before = valuesOf(offeredFields(form))
  const submits = page.submits.count
  await yieldToRender()
  if (page.element !== form || page.submits.count !== submits || calls.to(tool).length) return
  for (const [name, field] of offeredFields(form)) {
    const value = valueOf(field)
    const changed = name in before && !isSame(before[name] as FieldValue, value)
    if (changed && !isBlank(value)) page.noteEdit({ name, form }, 'change')
  }
}

export const hasInvalidControl = (form: HTMLFormElement): boolean =>
  elementsOf(form).some((each) => each.ariaInvalid === 'true')

/** Whether the form is on screen, and still holds something unsent that the person entered. */
export function holdsUnsentEdit({ element: form, ledger }: FormPage): boolean {
  if (!form || !isDisplayed(form)) return false
  return ledger.unsent(hasInvalidControl(form) ? 0 : undefined).some(([name, entry]) => {
    const { now, saved } = entry
    // Blank text in a field whose first value is not known may be where it began.
    const mayBeUndone = !saved && now.value !== false && isBlank(now.value as FieldValue)
    return readField(form, name, () => true) && !mayBeUndone && !wasEmptied(form, name, entry)
  })
}

/** Throws `conflict` if one of `changes` would overwrite an edit that the agent has not seen. */
export function assertEditsSeen(call: Call, page: FormPage, changes: { name: string }[]): void {
  const { element: form, ledger } = page
  const edits = changes.flatMap(({ name }) => {
    const entry = ledger.fields.get(name)
    return entry && isEdit(entry) && !wasEmptied(form!, name, entry) ? name : []
  })
  assertSeen(call, ledger, edits, () => ({ draft: valuesOf(offeredFields(form!)) }))
}

/** Throws if a field that the call does not name still holds an unsent edit of another record. */
export function assertNoStrays(
  call: Call,
  { element: form, ledger }: FormPage,
  sent: object,
): void {
  const hasStray = [...ledger.fields].some(
    ([name, entry]) =>
      ledger.isStray(entry) &&
      entry.form === form &&
      !(name in sent) &&
      !isBlank(entry.now.value as FieldValue) &&
      isSame(entry.now.value, valueIn(form!, name)),
  )
  if (!hasStray) return
  showIn(call, ledger)
  throw new ToolError(
    'conflict',
    'The form still holds an unsent edit of another record, so nothing ran. Send every field, or ask the person to check the form.',
    { draft: valuesOf(offeredFields(form!)) },
  )
}

const INPUTS = ['pointerdown', 'keydown', 'input', 'submit']

/** By form: the control that the app has focused since the latest submit, if it has. */
const focusedByApp = new WeakMap<HTMLFormElement, Control>()

/**
 * A submit that goes to the app's own handler counts as sent, unless the app then puts the focus on
 * a field, which may be a form library's only sign of a refusal. No event tells of that if the focus
 * is there already, so `focus` is wrapped until the next input.
 */
export function noteOwnSubmit({ element, ledger }: FormPage): void {
  const form = element!
  const before = ledger.submittedAt
  ledger.send()
  ledger.submittedAt = ledger.revision
  focusedByApp.delete(form)

  const controls = elementsOf(form).filter((each) => each.name && !Object.hasOwn(each, 'focus'))
  for (const control of controls) {
    const focus = control.focus.bind(control)
    function value(options?: FocusOptions): void {
      if (!writes.isWriting) {
        focusedByApp.set(form, control)
        ledger.submittedAt = before
      }
      focus(options)
    }
    Object.defineProperty(control, 'focus', { value, configurable: true, writable: true })
  }
  function stop(): void {
    for (const control of controls) Reflect.deleteProperty(control, 'focus')
    for (const type of INPUTS) window.removeEventListener(type, stop, true)
  }
  for (const type of INPUTS) window.addEventListener(type, stop, true)
}

/** Call it before an automatic submit. Once the page has reacted, its result throws if it refused. */
export function watchForRefusal(form: HTMLFormElement): () => void {
  const read = (): string => fingerprint(valuesOf(offeredFields(form)))
  const isMarked = (control: Control): boolean => control.ariaInvalid === 'true'
  const [values, marked] = [read(), elementsOf(form).filter(isMarked)]
  return () => {
    const isNew = (control: Control): boolean => isMarked(control) && !marked.includes(control)
    const control = elementsOf(form).find(isNew) ?? focusedByApp.get(form)
    // A form that took the submit may empty itself, and wait for the next entry.
    if (!control || read() !== values) return
    const message = 'The page points to this field, so it seems to have refused the submit.'
    throw invalidInput([{ path: isOffered(control) ? control.name : '', message }])
  }
}
