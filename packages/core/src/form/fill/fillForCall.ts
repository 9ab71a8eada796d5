import { authorize } from '../../call/authorize.js'
import type { Call } from '../../call/Call.js'
import { checkSize } from '../../call/checkSize.js'
import { invalidInput, type ParsedInput } from '../../call/parseInput.js'
import { repair } from '../../schema/repair.js'
import { isRecord } from '../../shared/values.js'
import { ToolError } from '../../ToolError.js'
import { Fill } from './Fill.js'
import type { PersonEdits } from './PersonEdits.js'
import { defaultButton } from '../read/controls.js'
import { fingerprint, submittedValues } from '../read/values.js'
import type { Submits } from '../Submits.js'

/** What a call needs of its form. */
export interface FormPage {
  readonly element: HTMLFormElement | undefined
  readonly edits: PersonEdits
  readonly submits: Submits
  setActive(active: boolean): void
}

/** Models send `null` for a field that they have nothing to say about. */
function readArguments(input: unknown): Map<string, unknown> {
  checkSize(input)
  const { value } = repair({}, input ?? {}, checkSize)
  if (!isRecord(value)) {
    throw invalidInput([{ path: '', message: 'Expected an object of named arguments.' }])
  }
  return new Map(Object.entries(value).filter(([, each]) => each !== null && each !== undefined))
}

/**
 * A form's step of the call flow. The form is filled before any confirmation, so that the person
 * approves what the app made of the values; a call that goes no further puts the old ones back.
 */
export async function fillForCall(
  call: Call,
  page: FormPage,
  submits: boolean,
): Promise<ParsedInput> {
  const { element: form, edits } = page
  if (!form) throw new ToolError('unavailable', 'The form is no longer on the page.')
  const sent = readArguments(call.arrival.input)
  const read = () => submittedValues(form, defaultButton(form))
  const [submitsBefore, editsBefore] = [page.submits.count, edits.count]
  const isUntouched = (): boolean => page.element === form && page.submits.count === submitsBefore

  const fill = new Fill(call, form, sent, edits)
  await authorize(call, { ...read(), ...Object.fromEntries(fill.preview()) })
  page.setActive(true)
  const filling = fill.run()
  // The start of the handler replaces this.
  call.waitForPage = async () => {
    await filling.catch(() => {})
    if (isUntouched() && call.declaration.life === call.arrival.life) await fill.undo()
  }
  await filling
  if (submits) await fill.assertSubmittable()

  const value = read()
  const shown = fingerprint(value)
  return {
    sent: Object.fromEntries(sent),
    value,
    assertCurrent() {
      if (!submits || (isUntouched() && fingerprint(read()) === shown)) return
      throw new ToolError('stale', 'The form changed in the meantime, so nothing was submitted.')
    },
    onStart: () => edits.forget(fill.names, editsBefore),
    onSuccess: () => submits && edits.forget(undefined, editsBefore),
  }
}
