import { ToolError } from '../../shared/ToolError.js'

export const SUBMIT_REQUESTED = { status: 'submit_requested' }

export const alreadySubmitting = (): ToolError =>
  new ToolError('busy', 'The form is being submitted: try again when that has ended.')
