import type { UseQueryResult } from '@tanstack/react-query'
import { Notice } from './Notice.js'

/** What to tell person and agent of a query that has failed. */
export const warningOf = ({ error, isRefetchError }: UseQueryResult) =>
  error ? `${isRefetchError ? 'This may be out of date. ' : ''}${error.message}` : undefined

/** Says that a query is loading or has failed; nothing once it has its data. */
export function QueryStatus({ query }: { query: UseQueryResult }) {
  if (query.isPending) return <p className="muted">Loading…</p>
  if (!query.error) return null
  return (
    <Notice tone="error">
      {warningOf(query)}
      <button onClick={() => void query.refetch()}>Try again</button>
    </Notice>
  )
}
