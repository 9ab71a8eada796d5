// A failure as its caller gets it.
import type { RegistryOptions } from '../definition/registry.js'
import { toJson } from '../shared/json.js'
import { clip } from '../shared/text.js'
import { isToolError, ToolError } from '../shared/ToolError.js'
import type { Failure, FailureCode, Issue } from '../shared/types.js'
import { describeStatus, isRefusal, outcomeUnknown, statusOf } from './outcome.js'

// Messages can quote the input, and an agent pays for each character.
export const MAX_ISSUES = 20
const MAX_TEXT = 500

export const limitIssues = (all: Issue[]): Issue[] =>
  all
    .slice(0, MAX_ISSUES)
    .map(({ path, message }) => ({ path: clip(path, MAX_TEXT), message: clip(message, MAX_TEXT) }))

/** A failure whose sentence names the first issue. */
export function invalid(code: FailureCode, summary: string, all: Issue[]): ToolError {
  const issues = limitIssues(all)
  const { path = '', message = 'it does not match the schema.' } = issues[0] ?? {}
  const more = all.length > 1 ? ` (and ${all.length - 1} more)` : ''
  return new ToolError(code, `${summary}${path && ` at ${path}`}: ${message}${more}`, { issues })
}

export const invalidInput = (issues: Issue[]): ToolError =>
  invalid('invalid_input', 'Invalid input', issues)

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
