export type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement

/** Reads a form's own member. `form.elements` would give a control that is named "elements". */
export const memberOf = <Key extends string>(
  form: HTMLFormElement,
  key: Key,
): HTMLFormElement[Key] => Reflect.get(HTMLFormElement.prototype, key, form)

/** Includes those outside the form that name it with `form="id"`. */
export const elementsOf = (form: HTMLFormElement): Control[] =>
  [...memberOf(form, 'elements')] as Control[]

export const isControl = (target: unknown): target is Control =>
  target instanceof Element &&
  /^(input|select|textarea)$/.test(target.localName) &&
  !/^(submit|reset|button|image)$/.test((target as Control).type)

export const isCheckable = (control: Control): control is HTMLInputElement =>
  control.type === 'checkbox' || control.type === 'radio'

/** Also true inside a disabled `<fieldset>` or `<optgroup>`. */
export const isDisabled = (element: Element): boolean => element.matches(':disabled')

/** React and Vue render an attribute that is `false` as text. */
export const isMarked = (element: Element, attribute: string): boolean =>
  (element.getAttribute(attribute) ?? 'false') !== 'false'
