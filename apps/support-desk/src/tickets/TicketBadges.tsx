import type { TicketSummary } from '@toolmount/api/desk'

export const TicketBadges = ({ ticket }: { ticket: TicketSummary }) => (
  <span className="badges">
    {ticket.priority === 'high' && <span className="badge high">high priority</span>}
    <span className={`badge ${ticket.status}`}>{ticket.status}</span>
  </span>
)
