import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { TicketFilter } from '@toolmount/api/desk'
import { useTool, useToolContext, useToolPending } from '@toolmount/react'
import { Link } from 'react-router'
import { ticketsQuery } from '../api.js'
import { useWorkspace } from '../shell/useWorkspace.js'
import { PageHeading } from '../ui/PageHeading.js'
import { QueryStatus, warningOf } from '../ui/QueryStatus.js'
import { useTabStore } from '../useTabStore.js'
import { formatOpenedAt } from './formatOpenedAt.js'
import { TicketBadges } from './TicketBadges.js'
import { TicketFilters } from './TicketFilters.js'

const StoredFilter = TicketFilter.catch({})

export function TicketListPage() {
  const { user } = useWorkspace()
  const { value: filter, set: setFilter } = useTabStore(user.id, 'filter', StoredFilter)
  const tickets = useQuery({ ...ticketsQuery(user.id, filter), placeholderData: keepPreviousData })
  useToolPending(tickets.fetchStatus !== 'idle')

  useToolContext({
    name: 'ticket_list',
    description: 'The filter in use and the tickets that it shows.',
    value: {
      filter,
      tickets: tickets.data?.map(({ id, subject }) => ({ id, subject })),
      warning: warningOf(tickets),
    },
  })

  useTool({
    name: 'filter_results',
    description: 'Filter the tickets on screen, and get the matches. Replaces the last filter.',
    effect: 'draft',
    annotations: { untrustedContentHint: true },
    inputSchema: TicketFilter,
    execute(next) {
      setFilter(next)
      // The same filter again is no change, and would fetch nothing.
      if (tickets.isError) void tickets.refetch()
    },
    result() {
      if (tickets.error) throw tickets.error
      return { tickets: tickets.data }
    },
  })

  return (
    <>
      <PageHeading title="Tickets">{user.account}</PageHeading>
      <TicketFilters filter={filter} setFilter={setFilter} />
      <QueryStatus query={tickets} />
      {tickets.data && (
        <p role="status" className="muted">
          {tickets.data.length || 'No'} matching {tickets.data.length === 1 ? 'ticket' : 'tickets'}
        </p>
      )}
      <ul className="card rows" aria-label="Tickets">
        {tickets.data?.map((ticket) => (
          <li key={ticket.id}>
            <Link className="row" to={`/tickets/${ticket.id}`}>
              <span className="row-text">
                <strong>{ticket.subject}</strong>
                <span className="muted">
                  #{ticket.id} · {ticket.customer} · {formatOpenedAt(ticket.openedAt)}
                </span>
              </span>
              <TicketBadges ticket={ticket} />
            </Link>
          </li>
        ))}
      </ul>
    </>
  )
}
