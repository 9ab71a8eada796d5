import { ToolError } from '../../shared/ToolError.js'
import { elementsOf, isMarked } from '../fields.js'

export const AWAITING_PERSON = { status: 'awaiting_person' }
export const SUBMIT_REQUESTED = { status: 'submit_requested' }

export const alreadySubmitting = (): ToolError =>
  new ToolError('busy', 'The form is being submitted: try again when that has ended.')

/** The buttons that an automatic submit could mean. */
function candidatesOf(form: HTMLFormElement): HTMLElement[] {
  const buttons = elementsOf(form).filter(({ type }) => type === 'submit')
  const marked = buttons.find((button) => isMarked(button, 'data-tool-submit'))
  return marked ? [marked] : buttons
}

/** Any of several buttons could be the one that deletes, so the choice is the person's. */
export const hasRivalButtons = (form: HTMLFormElement): boolean => candidatesOf(form).length > 1

/** The button that an automatic submit presses. A form needs none. */
export function submitButton(form: HTMLFormElement): HTMLElement | undefined {
  const [button, rival] = candidatesOf(form)
  return rival ? undefined : button
}
