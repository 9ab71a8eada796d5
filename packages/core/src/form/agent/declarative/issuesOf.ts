import type { Issue } from '../../../shared/types.js'
import { readFields } from '../../read/fields.js'
import { checkLength } from '../fill/checkValue.js'
import { isEditable } from '../read/offered.js'

/** What the browser lets an agent submit: a wrong length, or anything at all under `novalidate`. */
export function issuesOf(form: HTMLFormElement): Issue[] {
  return [...readFields(form, isEditable)].flatMap(([path, { kind, controls }]) => {
    const control = controls[0] as HTMLInputElement
    const message =
      control.validationMessage || (kind === 'text' && checkLength(control, control.value))
    return message ? { path, message } : []
  })
}
