import { ToolError } from '../shared/ToolError.js'

export const outcomeUnknown = (reason: string): ToolError =>
  new ToolError(
    'outcome_unknown',
    `${reason} after its work had begun, so it may have taken effect: check before trying again.`,
  )
