import type { Issue } from '../../shared/types.js'

const NEEDS_PERSON: Issue = {
  path: '',
  message: 'A field that you cannot see or set needs the person: ask them to check the form.',
}

/** Form libraries write `items[0].name`. */
export const toDottedPath = (path: string): string => path.replace(/\[(\d+)]/g, '.$1')

/** The app's resolver usually runs the same schema, and finds the same. */
export const distinctIssues = (issues: Issue[]): Issue[] => [
  ...new Map(issues.map((issue) => [`${issue.path}\n${issue.message}`, issue])).values(),
]

export const isUnder = (fields: object, { path }: Issue): boolean =>
  Object.hasOwn(fields, path) || Object.hasOwn(fields, path.split('.')[0]!)

/** A message can quote a value, so those outside `fields` become one fixed sentence. */
export function hideIssues(fields: object, issues: Issue[]): Issue[] {
  const visible = issues.filter((issue) => isUnder(fields, issue))
  return visible.length < issues.length ? [...visible, NEEDS_PERSON] : visible
}
