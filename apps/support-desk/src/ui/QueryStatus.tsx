import type { UseQueryResult } from '@tanstack/react-query'
import { Notice } from './Notice.js'

/** Says that a query is loading or has failed; nothing once it has its data. */
export function QueryStatus({ query }: { query: UseQueryResult }) {
  if (query.isPending) return <p className="muted">Loading…</p>
  if (!query.error) return null
  return (
    <Notice tone="error">
      {query.error.message}
      <button onClick={() => void query.refetch()}>Try again</button>
    </Notice>
  )
}
