import type { Issue } from '../../shared/types.js'

/** Form libraries write `items[0].name`. */
export const toDottedPath = (path: string): string => path.replace(/\[(\d+)]/g, '.$1')

/** The app's resolver usually runs the same schema, and finds the same. */
export const distinctIssues = (issues: Issue[]): Issue[] => [
  ...new Map(issues.map((issue) => [`${issue.path}\n${issue.message}`, issue])).values(),
]
