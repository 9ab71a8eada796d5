import { isError, tagOf } from '../shared/tagOf.js'
import { ToolError } from '../shared/ToolError.js'

export const isResponse = (value: unknown): value is Response => tagOf(value) === 'Response'

/** A handler that returns an `Error`, or the `Response` to a failed request, has failed. */
export function throwIfFailed(returned: unknown, isCommit: boolean): unknown {
  if (isError(returned)) throw returned
  if (!isResponse(returned) || returned.ok) return returned
  const reason = `The request failed with status ${returned.status}`
  throw isCommit
    ? new ToolError(
        'outcome_unknown',
        `${reason}, but it may have taken effect: check before trying again.`,
      )
    : new ToolError('failed', `${reason}.`)
}
