import type { UseQueryResult } from '@tanstack/react-query'
import { mayRefund, type Ticket } from '@toolmount/api/desk'
import { useTool } from '@toolmount/react'
import { OrderCard } from '../refunds/OrderCard.js'
import { RefundForm } from '../refunds/RefundForm.js'
import { useWorkspace } from '../shell/useWorkspace.js'
import { Avatar } from '../ui/Avatar.js'
import { PageHeading } from '../ui/PageHeading.js'
import { QueryStatus, warningOf } from '../ui/QueryStatus.js'
import { Time } from '../ui/Time.js'
import { forAgent } from './forAgent.js'
import { capitalise } from './properties.js'
import { PropertiesForm } from './PropertiesForm.js'
import { ReplyForm } from './ReplyForm.js'

export function TicketView({ ticket, query }: { ticket: Ticket; query: UseQueryResult }) {
  const { user } = useWorkspace()
  const { id, subject, customer, status, order } = ticket

  useTool({
    name: 'get_ticket',
    description: 'Read this ticket and its order.',
    effect: 'read',
    resetKey: id,
    annotations: { untrustedContentHint: true },
    execute() {},
    // It waits for a fetch that is under way, such as the one after a refund.
    result: () => ({ ...forAgent(ticket), warning: warningOf(query) }),
  })

  return (
    <>
      <PageHeading title={subject}>
        <span className={`badge ${status}`}>{capitalise(status)}</span> {`#${id} · ${customer} · `}
        <Time at={ticket.openedAt} />
      </PageHeading>
      <QueryStatus query={query} />
      <div className="split">
        <div className="stack">
          <ol className="card messages" aria-label="Messages">
            {ticket.messages.map(({ author, body, sentAt, isStaff }, index) => (
              <li key={index} data-staff={isStaff}>
                <Avatar name={author} isStaff={isStaff} />
                <div>
                  <strong>{author}</strong> <Time at={sentAt} />
                  <p>{body}</p>
                </div>
              </li>
            ))}
          </ol>
          <ReplyForm ticket={ticket} />
        </div>
        <div className="stack">
          <PropertiesForm ticket={ticket} />
          {order ? (
            <OrderCard
              order={order}
              refunds={ticket.refunds}
              isUpdating={query.isFetching}
              mayBeOld={query.isError}
            />
          ) : (
            <p className="card muted">This ticket has no order.</p>
          )}
          {order &&
            (mayRefund(user) ? (
              <RefundForm ticket={ticket} order={order} />
            ) : (
              <p className="card muted">Only a team lead may refund.</p>
            ))}
        </div>
      </div>
    </>
  )
}
