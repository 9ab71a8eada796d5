import { isCheckable, isDisabled, type Control } from './controls.js'

/** A "show password" button changes the type, and the value stays a secret. */
const passwords = /* @__PURE__ */ new WeakSet<Control>()

export function isShown(element: Element): boolean {
  if (getComputedStyle(element).visibility === 'hidden') return false
  for (let each: Element | null = element; each;) {
    if (getComputedStyle(each).display === 'none') return false
    each = Reflect.get(Element.prototype, 'parentElement', each) as Element | null
  }
  return true
}

/** A styled checkbox or radio is often hidden behind its label. */
const isVisible = (control: Control): boolean =>
  isShown(control) || (isCheckable(control) && [...(control.labels ?? [])].some(isShown))

/** Whether an agent may know of this control, read it and fill it. */
export function isOffered(control: Control): boolean {
  if (control.type === 'password' || /-password\b/.test(control.getAttribute('autocomplete')!)) {
    passwords.add(control)
  }
  // A modal marks the whole page in this way for a while, which says nothing about one control.
  const veil = control.closest('[aria-hidden="true"], [inert]')
  return !(
    passwords.has(control) ||
    /^(hidden|file)$/.test(control.type) ||
    (control as HTMLInputElement).readOnly ||
    isDisabled(control) ||
    (veil && !Node.prototype.contains.call(veil, control.form)) ||
    !isVisible(control)
  )
}
