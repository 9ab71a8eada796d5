import { isSameRecord, type Call } from '../../call/Call.js'
import type { CallInput } from '../../call/CallInput.js'
import { invalidInput } from '../../call/failure.js'
import { checkSize } from '../../call/input.js'
import { isDisplayed } from '../../page/display.js'
import { typing } from '../../page/typing.js'
import { nextActivity } from '../../page/wait.js'
import { repair } from '../../schema/repair.js'
import { fingerprint } from '../../shared/fingerprint.js'
import { isRecord } from '../../shared/values.js'
import { identityOf, submittedValues, type FormValues } from '../fields.js'
import type { FormPage } from '../FormPage.js'
import { assertNoStrays } from './edits.js'
import { Fill, formChanged } from './Fill.js'
import type { FormReview } from './FormReview.js'
import { alreadySubmitting, submitButton } from './submitButton.js'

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
 * A form's part in the call flow. The form is filled before any confirmation, so that the person
 * approves what the app made of the values; a call that goes no further puts the old ones back.
 */
export function fillForCall(
  call: Call,
  page: FormPage,
  review: FormReview,
  willSubmit: () => boolean,
): CallInput {
  const { element, ledger, submits } = page
  if (!element) throw formChanged()
  const form = element
  const fill = new Fill(call, form, readArguments(call.arrival.input), page)
  const sent = Object.fromEntries(fill.preview())
  const submitsBefore = submits.count
  let filling: Promise<void> | undefined
  let editedWhenFilled = Infinity
  let markSaved: (() => void) | undefined

  const read = (): FormValues => submittedValues(form, submitButton(form))
  const readCounted = (): string => fingerprint(identityOf(form, read()).values[1])
  const isSameForm = (): boolean => page.element === form && submits.count === submitsBefore

  async function apply(): Promise<CallInput> {
    page.set({ active: true })
    if (willSubmit()) assertNoStrays(call, page, sent)
    // A write would end the composition, and the rest of the word would be added to it.
    await typing.composed()
    await (filling = fill.run())
    editedWhenFilled = ledger.editedAt
    if (willSubmit()) await fill.assertSubmittable()

    const value = read()
    const shown = readCounted()
    const isAsShown = (): boolean => isSameForm() && isDisplayed(form) && readCounted() === shown
    return {
      sent,
      value,
      identity: willSubmit() ? identityOf(form, value) : undefined,
      changes: willSubmit() ? review.requestChanges(form, fill.before) : [],
      readPage: () => page.element && submittedValues(page.element),
      assertCurrent() {
        if (page.element !== form) throw formChanged()
        if (willSubmit() && !isAsShown()) throw formChanged()
      },
      assertMayStart() {
        if (submits.isBusy) throw alreadySubmitting()
      },
      onStart() {
        fill.enterInLedger()
        if (willSubmit()) markSaved = ledger.send()
      },
      onSuccess: () => markSaved?.(),
    }
  }

  async function undo(): Promise<void> {
    await filling?.catch(() => {})
    // A person who has begun to correct the filled form keeps all of it.
    if (ledger.editedAt > editedWhenFilled)
      return isSameRecord(call) ? fill.enterInLedger() : undefined

    let isDone = false
    const undoing = fill
      .undo(() => isSameForm() && isSameRecord(call))
      .finally(() => {
        isDone = true
        page.isRestoring = false
      })
    // A large form can take longer to put back than the agent will wait. After a freeze it has gone.
    const { answerBy, goneBy } = call.deadlines
    const isAnswerDue = (): boolean => answerBy <= Date.now() && Date.now() <= goneBy
    while (!isDone && !isAnswerDue()) await Promise.race([undoing, nextActivity()])
    if (!isDone) page.isRestoring = true
  }

  return { sent, value: { ...read(), ...sent }, staging: { apply, undo } }
}
