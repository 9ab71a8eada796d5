import type { Issue } from '../../shared/types.js'
import type { DraftView } from './DraftView.js'

export const NEEDS_PERSON: Issue = {
  path: '',
  message: 'A field that you cannot see or set needs the person: ask them to check the form.',
}

export const isUnder = (fields: object, { path }: Issue): boolean =>
  Object.hasOwn(fields, path) || Object.hasOwn(fields, path.split('.')[0]!)

/** A message can quote a value, so those that the agent may not see become one fixed sentence. */
export function hideIssues(fields: object, view: DraftView, issues: Issue[]): Issue[] {
  const visible = issues.filter((issue) => isUnder(fields, issue) && !view.hidesIssue(issue))
  return visible.length < issues.length ? [...visible, NEEDS_PERSON] : visible
}
