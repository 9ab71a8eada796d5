import { useQuery } from '@tanstack/react-query'
import { useToolContext, useToolPending } from '@toolmount/react'
import { Link, Navigate, useParams } from 'react-router'
import { ticketQuery } from '../api.js'
import { NotFoundPage } from '../shell/NotFoundPage.js'
import { useWorkspace } from '../shell/useWorkspace.js'
import { PageHeading } from '../ui/PageHeading.js'
import { QueryStatus } from '../ui/QueryStatus.js'
import { TicketView } from './TicketView.js'

export function TicketPage() {
  const { id = '' } = useParams()
  const number = /^0*([1-9]\d{0,14})$/.exec(id)?.[1]
  if (!number) return <NotFoundPage />
  // One ticket has one address, and so one entry in the cache and one form.
  if (number !== id) return <Navigate to={`/tickets/${number}`} replace />
  return <TicketLoader key={id} id={Number(id)} />
}

function TicketLoader({ id }: { id: number }) {
  const query = useQuery(ticketQuery(useWorkspace().user.id, id))
  const { data: ticket, error } = query
  useToolPending(query.fetchStatus !== 'idle')
  useToolContext({
    name: 'ticket',
    description: 'The ticket on screen.',
    value: { id, subject: ticket?.subject, customer: ticket?.customer, error: error?.message },
  })

  return (
    <>
      <Link to="/" className="back">
        ← All tickets
      </Link>
      {/* A failed refresh leaves the ticket, and any draft on it, in place. */}
      {ticket ? (
        <TicketView ticket={ticket} query={query} />
      ) : (
        <>
          <PageHeading title={`Ticket ${id}`} />
          <QueryStatus query={query} />
        </>
      )}
    </>
  )
}
