import type { RegistryOptions } from '../definition/registry.js'
import { toJson } from '../shared/toJson.js'
import { isToolError } from '../shared/ToolError.js'
import type { Failure } from '../shared/types.js'
import { describeStatus, isRefusal, outcomeUnknown, statusOf } from './readResult.js'

interface Circumstances {
  /** The handler of a commit or a submit had started. */
  hasSent?: boolean
  byPerson?: boolean
}

function explain(thrown: unknown, { formatError }: RegistryOptions): string | undefined {
  const text = formatError ? formatError(thrown) : ((thrown as Error | null)?.message ?? thrown)
  // Some libraries put the stack into the message.
  return typeof text === 'string' ? text.replace(/\n\s+at [^]*/, '') : undefined
}

export function toFailure(
  thrown: unknown,
  options: RegistryOptions,
  { hasSent, byPerson }: Circumstances = {},
): Failure {
  let error = 'The tool failed.'
  try {
    if (isToolError(thrown)) {
      const details = thrown.details && JSON.parse(toJson(thrown.details))
      return { ok: false, code: thrown.code, error: thrown.message, ...details }
    }
    error = explain(thrown, options) || error
  } catch (fault) {
    // A broken `formatError` must not let through the message that it was meant to hide.
    console.error(fault)
    if (isToolError(thrown)) return { ok: false, code: thrown.code, error: thrown.message }
  }
  if (!hasSent) return { ok: false, code: 'failed', error }
  if (!isRefusal(thrown)) return toFailure(outcomeUnknown(error), options)
  // The message may quote the response's body, which may echo values that the agent must not see.
  if (!byPerson && !options.formatError) error = describeStatus(statusOf(thrown))
  return { ok: false, code: 'failed', error }
}
