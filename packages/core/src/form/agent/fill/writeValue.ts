import { isCheckable, isControl, type Control } from '../../read/controls.js'
import type { Field, FieldValue } from '../../read/fields.js'
import { enter, focusedElement, leave } from '../../../page/focus.js'
import { writes } from '../../../page/writes.js'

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
export async function leaveFocusedField(form: HTMLFormElement): Promise<void> {
  const focused = focusedElement()
  if (isControl(focused) && focused.form === form) await writes.make(() => leave(focused))
}
