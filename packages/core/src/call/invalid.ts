import { clip } from '../shared/text.js'
import { ToolError } from '../shared/ToolError.js'
import type { FailureCode, Issue } from '../shared/types.js'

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
