import { yieldToRender } from '../../page/nextTask.js'
import { isCheckable, type Control } from '../read/controls.js'
import type { Field, FieldValue } from '../read/fields.js'

let writing = false
let unrendered = 0

/** Whether the event being dispatched comes from an agent's fill. */
export const isWriting = (): boolean => writing

/** Whether the app is still reacting to a change that a fill made. */
export const isReacting = (): boolean => writing || unrendered > 0

/** The app renders after each change, since its handler for the next one may read that render. */
async function change(act: () => void): Promise<void> {
  writing = true
  try {
    act()
  } finally {
    writing = false
  }
  unrendered++
  await yieldToRender()
  unrendered--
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
  if (!isCheckable(controls[0])) return change(() => setValue(controls[0], value))
  for (const box of controls as HTMLInputElement[]) {
    const wanted = kind === 'boolean' ? value : [value].flat().includes(box.value)
    // A chosen radio stays chosen. Emptying it in silence would leave its value in the app's state.
    if (box.checked !== wanted && (wanted || box.type === 'checkbox'))
      await change(() => box.click())
  }
}
