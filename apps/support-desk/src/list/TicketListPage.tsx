import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { cannotAssign, nobody, TicketFilter, TicketProperties } from '@toolmount/api/desk'
import { useListTool } from '@toolmount/react'
import { useState } from 'react'
import * as z from 'zod'
import { ticketsQuery } from '../api.js'
import { useWorkspace } from '../shell/useWorkspace.js'
import { useChangeTickets, useInWords } from '../tickets/properties.js'
import { Button } from '../ui/Button.js'
import { Notice } from '../ui/Notice.js'
import { PageHeading } from '../ui/PageHeading.js'
import { QueryStatus } from '../ui/QueryStatus.js'
import { useTabStore } from '../useTabStore.js'
import { BulkChange } from './BulkChange.js'
import { TicketFilters } from './TicketFilters.js'
import { TicketTable } from './TicketTable.js'

const StoredFilter = TicketFilter.catch({})

const assigneeOf = (ids: string[]) => z.enum(ids).optional().describe('Who has it')

const count = (n: number, kind = '') => `${n || 'No'} ${kind}${n === 1 ? 'ticket' : 'tickets'}`

export function TicketListPage() {
  const { user, team } = useWorkspace()
  const { value: filter, set: setFilter } = useTabStore(user.id, 'filter', StoredFilter)
  const query = useQuery({ ...ticketsQuery(user.id, filter), placeholderData: keepPreviousData })
  const tickets = query.data ?? []
  const change = useChangeTickets()
  const inWords = useInWords()

  // A ticket that a filter has hidden is never changed unseen.
  const [picked, setPicked] = useState<number[]>([])
  const selected = picked.filter((id) => tickets.some((ticket) => ticket.id === id))

  const everyone = [...team.map(({ id }) => id), nobody]
  const assignable = everyone.filter((id) => !cannotAssign(user, id))

  useListTool({
    name: 'filter_results',
    description: 'Read or filter the list of tickets.',
    model: {
      get: () => ({
        filters: filter,
        page: 1,
        rows: tickets.map((ticket) => ({ ...ticket, refundedEuros: ticket.refundedCents / 100 })),
        total: tickets.length,
        loading: query.fetchStatus !== 'idle',
        error: query.error,
      }),
      set({ filters }) {
        setFilter(filters)
        // The same filter again is no change, and would fetch nothing.
        if (query.isError) void query.refetch()
      },
    },
    columns: [
      'id',
      'subject',
      'customer',
      'status',
      'priority',
      'assignee',
      'refundedEuros',
      'latest',
    ],
    filters: TicketFilter.extend({ assignee: assigneeOf(everyone) }),
    label: ({ id, subject }) => `#${id} ${subject}`,
    actions: [
      {
        name: 'change_tickets',
        description: 'Set the status, priority or assignee of tickets.',
        title: 'Change tickets',
        inputSchema: TicketProperties.partial().extend({ assignee: assigneeOf(assignable) }),
        confirm: (_, input) => ({ details: inWords(input), confirmLabel: 'Change tickets' }),
        execute: (rows, input) => change.mutateAsync({ ...input, ids: rows.map(({ id }) => id) }),
      },
    ],
  })

  return (
    <>
      <PageHeading title="Tickets">{user.account}</PageHeading>
      <TicketFilters filter={filter} setFilter={setFilter} />
      <QueryStatus query={query} />
      {query.data && (
        <p role="status" className="muted">
          {count(tickets.length, 'matching ')}
        </p>
      )}
      {tickets.length > 0 && (
        <TicketTable tickets={tickets} selected={selected} select={setPicked} />
      )}
      <div className="list-foot stack">
        {change.error && <Notice tone="error">{change.error.message}</Notice>}
        {change.data && selected.length === 0 && (
          <Notice tone="success">
            Changed {count(change.data.changed.length)}.
            <Button onClick={change.reset}>Dismiss</Button>
          </Notice>
        )}
        {selected.length > 0 && (
          <BulkChange
            count={selected.length}
            isSaving={change.isPending}
            apply={(values) =>
              change.mutate({ ...values, ids: selected }, { onSuccess: () => setPicked([]) })
            }
            cancel={() => {
              setPicked([])
              change.reset()
            }}
          />
        )}
      </div>
    </>
  )
}
