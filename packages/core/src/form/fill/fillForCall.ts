import { authorize } from '../../call/authorize.js'
import type { Call } from '../../call/Call.js'
import { checkSize } from '../../call/checkSize.js'
import { invalidInput, type ParsedInput } from '../../call/parseInput.js'
import { repair } from '../../schema/repair.js'
import { isRecord } from '../../shared/values.js'
import type { FormPage } from '../FormPage.js'
import { defaultButton } from '../read/controls.js'
import { fingerprint, submittedValues } from '../read/values.js'
import { alreadySubmitting } from '../Submits.js'
import { Fill, formChanged } from './Fill.js'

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
  willSubmit: () => boolean,
): Promise<ParsedInput> {
  const { element: form, edits, submits } = page
  if (!form) throw formChanged()
  const sent = readArguments(call.arrival.input)
  const read = () => submittedValues(form, defaultButton(form))
  const before = { submits: submits.count, edits: edits.count }
  const isSameForm = (): boolean => page.element === form && submits.count === before.submits

  const fill = new Fill(call, form, sent, edits)
  await authorize(call, { ...read(), ...Object.fromEntries(fill.preview()) })
  call.checkpoint()
  page.set({ active: true })

  let editsWhenFilled = Infinity
  const filling = fill.run()
  // This runs before the answer, unless the handler starts and sets a wait of its own.
  call.waitForPage = async () => {
    await filling.catch(() => {})
    // A person who has begun to correct the filled form keeps all of it.
    const isAdopted = edits.count > editsWhenFilled
    if (!isAdopted && isSameForm() && call.declaration.life === call.arrival.life) await fill.undo()
  }
  await filling
  editsWhenFilled = edits.count
  if (willSubmit()) await fill.assertSubmittable()

  const value = read()
  const shown = fingerprint(value)
  return {
    sent: Object.fromEntries(sent),
    value,
    assertCurrent() {
      if (page.element !== form) throw formChanged()
      if (willSubmit() && (!isSameForm() || fingerprint(read()) !== shown)) throw formChanged()
    },
    assertMayStart() {
      if (willSubmit() && submits.isBusy()) throw alreadySubmitting()
    },
    onStart: () => edits.forget(fill.names, before.edits),
    onSuccess() {
      if (willSubmit()) edits.forget(undefined, before.edits)
    },
  }
}
