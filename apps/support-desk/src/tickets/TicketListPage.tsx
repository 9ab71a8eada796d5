import { keepPreviousData, useQuery, useQueryClient } from '@tanstack/react-query'
import { TicketFilter } from '@toolmount/api/desk'
import { useTool, useToolContext } from '@toolmount/react'
import { Link } from 'react-router'
import { ticketsQuery } from '../api.js'
import { useWorkspace } from '../shell/useWorkspace.js'
import { PageHeading } from '../ui/PageHeading.js'
import { QueryStatus } from '../ui/QueryStatus.js'
import { formatOpenedAt } from './formatOpenedAt.js'
import { TicketBadges } from './TicketBadges.js'
import { TicketFilters } from './TicketFilters.js'

export function TicketListPage() {
  const { user, filter, setFilter } = useWorkspace()
  const queryClient = useQueryClient()
  const tickets = useQuery({ ...ticketsQuery(user.id, filter), placeholderData: keepPreviousData })

  useToolContext({
    name: 'ticket_list',
    description: 'The filter in use and the tickets that it shows.',
    value: { filter, tickets: tickets.data?.map(({ id, subject }) => ({ id, subject })) },
  })

  useTool({
    name: 'filter_results',
    description:
      'Search and filter the ticket list on screen, and get the matches. Replaces the current filter; no arguments shows all tickets.',
    effect: 'draft',
    annotations: { untrustedContentHint: true },
    inputSchema: TicketFilter,
    async execute(next) {
      const found = await queryClient.fetchQuery(ticketsQuery(user.id, next))
      setFilter(next)
      return { tickets: found }
    },
  })

  return (
    <>
      <PageHeading title="Tickets">{user.account}</PageHeading>
      <TicketFilters />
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
