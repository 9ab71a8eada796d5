import { isDisabled } from '../../read/controls.js'
import type { Field } from '../../read/fields.js'

export type Choice = HTMLOptionElement | HTMLInputElement

export const isRequired = ({ controls }: Field): boolean =>
  controls.some((control) => control.required)

export const hasChoices = ({ kind }: Field): boolean => kind === 'one' || kind === 'many'

/** What can be picked. A required select's empty option is a prompt, not a choice. */
export function choicesOf({ controls }: Field): Choice[] {
  const [first] = controls
  if (!(first instanceof HTMLSelectElement)) return controls as HTMLInputElement[]
  return [...first.options].filter(
    (option) => !isDisabled(option) && !option.hidden && (option.value || !first.required),
  )
}
