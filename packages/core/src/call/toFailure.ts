import type { RegistryOptions } from '../definition/registry.js'
import { toJson } from '../shared/toJson.js'
import { isToolError, ToolError } from '../shared/ToolError.js'
import type { Failure, FailureCode, Issue } from '../shared/types.js'

// Messages can quote the input, and an agent pays for each character.
const MAX_ISSUES = 20
const MAX_TEXT = 500

const clip = (text: string): string =>
  text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text

export const limitIssues = (all: Issue[]): Issue[] =>
  all
    .slice(0, MAX_ISSUES)
    .map(({ path, message }) => ({ path: clip(path), message: clip(message) }))

/** A failure whose sentence names the first issue. */
export function invalid(code: FailureCode, summary: string, all: Issue[]): ToolError {
  const issues = limitIssues(all)
  const { path = '', message = 'it does not match the schema.' } = issues[0] ?? {}
  const more = all.length > 1 ? ` (and ${all.length - 1} more)` : ''
  return new ToolError(code, `${summary}${path && ` at ${path}`}: ${message}${more}`, { issues })
}

export const outcomeUnknown = (reason: string): ToolError =>
  new ToolError(
    'outcome_unknown',
    `${reason} after its work had begun, so it may have taken effect: check before trying again.`,
  )

function explain(thrown: unknown, { formatError }: RegistryOptions): string | undefined {
  const text = formatError ? formatError(thrown) : ((thrown as Error | null)?.message ?? thrown)
  // Some libraries put the stack into the message.
  return typeof text === 'string' ? text.replace(/\n\s+at [^]*/, '') : undefined
}

export function toFailure(thrown: unknown, options: RegistryOptions): Failure {
  let error: string | undefined
  try {
    if (isToolError(thrown)) {
      const details = thrown.details && JSON.parse(toJson(thrown.details))
      return { ok: false, code: thrown.code, error: thrown.message, ...details }
    }
    error = explain(thrown, options)
  } catch (fault) {
    // A broken `formatError` must not let through the message that it was meant to hide.
    console.error(fault)
    if (isToolError(thrown)) return { ok: false, code: thrown.code, error: thrown.message }
  }
  return { ok: false, code: 'failed', error: error || 'The tool failed.' }
}
