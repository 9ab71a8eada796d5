import { useQuery } from '@tanstack/react-query'
import { useToolPending } from '@toolmount/react'
import { supportRequestsQuery } from '../api.js'
import { useWorkspace } from '../shell/useWorkspace.js'
import { QueryStatus } from '../ui/QueryStatus.js'

export function SentRequests() {
  const requests = useQuery(supportRequestsQuery(useWorkspace().user.id))
  useToolPending(requests.fetchStatus !== 'idle')

  return (
    <section className="card stack" aria-label="Your requests">
      <div className="card-heading">
        <h2>Your requests</h2>
        {requests.isRefetching && <span className="badge">Updating…</span>}
      </div>
      <QueryStatus query={requests} />
      {requests.data?.length === 0 && <p className="muted">You have sent none.</p>}
      {requests.data?.map(({ id, subject, details }) => (
        <details key={id} className="request">
          <summary>
            #{id} {subject}
          </summary>
          <p className="muted">{details}</p>
        </details>
      ))}
    </section>
  )
}
