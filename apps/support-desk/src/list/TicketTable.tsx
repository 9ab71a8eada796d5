import { euros, nobody, type TicketSummary } from '@toolmount/api/desk'
import { Link } from 'react-router'
import { capitalise, useInWords } from '../tickets/properties.js'
import { Time } from '../ui/Time.js'

interface Props {
  tickets: TicketSummary[]
  selected: number[]
  select(ids: number[]): void
}

export function TicketTable({ tickets, selected, select }: Props) {
  const inWords = useInWords()
  const isAll = selected.length === tickets.length
  const toggle = (id: number) =>
    select(selected.includes(id) ? selected.filter((other) => other !== id) : [...selected, id])

  return (
    <table className="card tickets" aria-label="Tickets">
      <thead>
        <tr>
          <th className="pick">
            <label>
              <input
                type="checkbox"
                checked={isAll}
                onChange={() => select(isAll ? [] : tickets.map(({ id }) => id))}
              />
              <span className="visually-hidden">Select all</span>
            </label>
          </th>
          <th>Ticket</th>
          <th>Status</th>
          <th>Priority</th>
          <th>Assignee</th>
          <th className="opened">Opened</th>
        </tr>
      </thead>
      <tbody>
        {tickets.map(({ id, status, priority, assignee, refundedCents, ...ticket }) => (
          <tr key={id}>
            <td className="pick">
              <label>
                <input
                  type="checkbox"
                  aria-label={`Select ticket ${id}`}
                  checked={selected.includes(id)}
                  onChange={() => toggle(id)}
                />
              </label>
            </td>
            <td className="subject">
              <Link to={`/tickets/${id}`}>
                <strong>{ticket.subject}</strong>{' '}
                <span className="muted">
                  {`#${id} · ${ticket.customer}`}
                  {refundedCents > 0 && ` · ${euros(refundedCents)} refunded`}
                </span>
              </Link>
            </td>
            <td>
              <span className={`badge ${status}`}>{capitalise(status)}</span>
            </td>
            <td className={`priority ${priority}`}>{capitalise(priority)}</td>
            <td className={assignee === nobody ? 'muted' : undefined}>
              {inWords({ assignee }).Assignee}
            </td>
            <td className="opened muted">
              <Time at={ticket.openedAt} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}
