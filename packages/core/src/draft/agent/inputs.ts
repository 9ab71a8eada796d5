// What the page's own inputs say about a draft's fields.
import type { Call } from '../../call/Call.js'
import { invalidInput } from '../../call/failure.js'
import { changedPaths, isChoiceIn, lookOf, valueAt, type Values } from '../../ledger/values.js'
import { focusedElement, leave } from '../../page/focus.js'
import { typing } from '../../page/typing.js'
import { writes } from '../../page/writes.js'
import { warnOnce } from '../../shared/warnOnce.js'
import type { DraftForm } from '../DraftForm.js'

const CONTROLS = 'input:not([type=hidden]), select, textarea'

/** Returns the function that finds a field's controls, as far as that can be told. */
function findControls({ model, options }: DraftForm): (path: string[]) => HTMLInputElement[] {
  const { element } = options
  const within = (element && 'current' in element ? element.current : element) ?? document
  const named = new Map<string, HTMLInputElement[]>()
  for (const control of within.querySelectorAll<HTMLInputElement>(CONTROLS)) {
    if (control.name) named.set(control.name, [...(named.get(control.name) ?? []), control])
  }
  return (path) => {
    const own = model?.inputOf?.(path.join('.'))
    if (!own) return named.get(path.join('.')) ?? []
    const isWhole = own.matches(`${CONTROLS}, button`)
    return (isWhole ? [own] : [...own.querySelectorAll(CONTROLS)]) as HTMLInputElement[]
  }
}

/** A picker keeps the keyboard out of its input, and is still open to the person. */
const isLocked = (control: HTMLInputElement): boolean =>
  control.matches(':disabled') ||
  (control.readOnly && !control.closest('[role=combobox], [aria-haspopup]'))

/** Throws if the person could not have made this change. */
export function assertUnlocked(form: DraftForm, before: Values, after: Values): void {
  const controlsOf = findControls(form)
  const locked = changedPaths(before, after, isChoiceIn(form.options)).filter((path) => {
    // A namesake in some other form is told by its value.
    const mayShowIt = ({ type, value }: HTMLInputElement): boolean =>
      !/^text/.test(type) || lookOf(value) === lookOf(valueAt(before, path))
    const isCertain = form.model?.inputOf?.(path.join('.')) || form.options.element
    const controls = controlsOf(path)
    return controls.length && controls.every(isLocked) && (isCertain || controls.some(mayShowIt))
  })
  if (!locked.length) return
  const message = 'This field is disabled or read-only.'
  throw invalidInput(locked.map((path) => ({ path: path.join('.'), message })))
}

/** Whether the person is typing in a field that would change, or it holds back what they typed. */
export function isBeingTyped(form: DraftForm, before: Values, after: Values): boolean {
  const { control } = typing
  if (!control) return false
  const controlsOf = findControls(form)
  return changedPaths(before, after, isChoiceIn(form.options)).some((path) => {
    const hasHandedOver = form.ledger.fields.get(path[0]!)?.control === control
    return hasHandedOver ? typing.isUnderWay : controlsOf(path).some((each) => each === control)
  })
}

/** Some widgets hand over their text only on blur, so the person's field is left and entered again. */
export async function collectTyping(call: Call, form: DraftForm): Promise<void> {
  const focused = focusedElement()
  if (!focused || focused !== typing.control) return
  await call.wait(
    writes.make(() => {
      form.expectInput()
      return leave(focused)
    }),
  )
}

/** For development. Returns the function that warns if fields were patched with no visible effect. */
export function watchScreen(): (tool: string, fields: string[]) => void {
  const read = (): Map<Element, string> => {
    const widgets = document.querySelectorAll<HTMLInputElement>(
      `${CONTROLS}, [role=combobox], [role=radiogroup], [aria-checked], [aria-pressed], [aria-valuenow], [contenteditable]`,
    )
    const lookAt = (each: HTMLInputElement): string =>
      `${each.value} ${each.checked} ${each.ariaChecked} ${each.ariaPressed} ${each.ariaValueNow} ${each.textContent}`
    return new Map([...widgets].map((each) => [each, lookAt(each)]))
  }
  const [before, text] = [read(), document.body.textContent]
  return (tool, fields) => {
    const after = read()
    const changes = [...after].filter(([each, look]) => before.get(each) !== look).length
    if (!before.size || before.size !== after.size || changes >= fields.length) return
    if (text !== document.body.textContent) return
    warnOnce(
      `"${tool}" changed ${fields.join(', ')} in the model, but the page does not show ${changes ? 'all of that' : 'it'}. Give each widget a \`value\`, not a \`defaultValue\`.`,
    )
  }
}
