import { isDisplayed } from '../../page/display.js'
import { isSecret } from '../../schema/secrets.js'
import {
  isCheckable,
  isDisabled,
  readField,
  readFields,
  type Control,
  type Field,
} from '../fields.js'

/** By name, since a "show password" button changes the control's type, or replaces the control. */
const passwords = /* @__PURE__ */ new WeakMap<HTMLFormElement, Set<string>>()

export function holdsSecret(control: Control): boolean {
  const { form, name, type } = control
  const known = passwords.get(form!) ?? new Set()
  if (type === 'password') passwords.set(form!, known.add(name))
  return isSecret(name, [
    {
      type: type === 'checkbox' ? 'boolean' : 'string',
      format: known.has(name) ? 'password' : undefined,
      autocomplete: control.getAttribute('autocomplete'),
    },
  ])
}

/** The marks of an input whose text searches a list, or stands for what a popup has chosen. */
const WIDGET_INPUT = [
  '[role="combobox"]',
  '[aria-autocomplete]:not([aria-autocomplete="none"])',
  '[aria-haspopup]:not([aria-haspopup="false"])',
  '[inputmode="none"]',
  '[role="combobox"] input',
  '[aria-haspopup][aria-expanded] input',
  // Ant Design's date and time pickers have no ARIA marks.
  '[class*="-picker-input"] > input',
].join()

/** The app's state is in the widget, and does not follow this input's text. */
export const servesWidget = (control: Control): boolean =>
  control instanceof HTMLInputElement &&
  /^(text|search)$/.test(control.type) &&
  !control.list &&
  control.matches(WIDGET_INPUT)

/** A styled checkbox or radio is often hidden behind its label. */
function isVisible(control: Control): boolean {
  if (isDisplayed(control)) return true
  if (!isCheckable(control)) return false
  // `labels` searches the whole page, so the label around the control is asked first.
  const around = control.closest('label')
  if (around?.control === control && isDisplayed(around)) return true
  return [...(control.labels ?? [])].some(isDisplayed)
}

/** Whether the person can see and change this control, and it holds no secret. */
export function isEditable(control: Control): boolean {
  // A modal marks the whole page in this way for a while, which says nothing about one control.
  const veil = control.closest('[aria-hidden="true"], [inert]')
  return !(
    holdsSecret(control) ||
    /^(hidden|file)$/.test(control.type) ||
    (control as HTMLInputElement).readOnly ||
    isDisabled(control) ||
    (veil && !Node.prototype.contains.call(veil, control.form)) ||
    !isVisible(control)
  )
}

/** Whether an agent may know of this control, read it and fill it. */
export const isOffered = (control: Control): boolean =>
  isEditable(control) && !servesWidget(control)

export const offeredFields = (form: HTMLFormElement): Map<string, Field> =>
  readFields(form, isOffered)

export const offeredField = (form: HTMLFormElement, name: string): Field | undefined =>
  readField(form, name, isOffered)
