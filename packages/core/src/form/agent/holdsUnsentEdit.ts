import { isDisplayed } from '../../page/isDisplayed.js'
import type { FormPage } from '../FormPage.js'
import { elementsOf } from '../read/controls.js'
import { isBlank, readField, valueOf } from '../read/fields.js'

/** Whether the form is on screen, and still holds something unsent that the person entered. */
export function holdsUnsentEdit({ element: form, edits }: FormPage): boolean {
  if (!form || !isDisplayed(form)) return false
  // All that shows of a submit which the app turned down is the fields that it marks.
  const isRefused = elementsOf(form).some((each) => each.ariaInvalid === 'true')
  return edits.since(isRefused ? edits.atReset : edits.atSubmit).some(([name, edit]) => {
    const field = readField(form, name, () => true)
    if (!field) return false
    const value = valueOf(field)
    // An app empties its form without any event. A box that the person unticked is an edit.
    return !isBlank(value) || (value === false && edit.value === false)
  })
}
