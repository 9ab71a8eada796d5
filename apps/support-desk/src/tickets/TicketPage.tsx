import { useQuery } from '@tanstack/react-query'
import { Link, useParams } from 'react-router'
import { ticketQuery } from '../api.js'
import { useWorkspace } from '../shell/useWorkspace.js'
import { PageHeading } from '../ui/PageHeading.js'
import { QueryStatus } from '../ui/QueryStatus.js'
import { TicketView } from './TicketView.js'

export function TicketPage() {
  const { id = '' } = useParams()
  const { user } = useWorkspace()
  const ticket = useQuery(ticketQuery(user.id, id))

  return (
    <>
      <Link to="/" className="back">
        ← All tickets
      </Link>
      {/* A failed refresh leaves the ticket, and any draft on it, in place. */}
      {ticket.data ? (
        <TicketView key={ticket.data.id} ticket={ticket.data} />
      ) : (
        <>
          <PageHeading title={`Ticket ${id}`} />
          <QueryStatus query={ticket} />
        </>
      )}
    </>
  )
}
