import { euros, type Order, type Ticket } from '@toolmount/api/desk'

export const OrderCard = ({ order, refunds }: { order: Order; refunds: Ticket['refunds'] }) => (
  <section className="card stack" aria-label="Order">
    <h2>Order {order.id}</h2>
    <dl className="ledger">
      <div>
        <dt>{order.product}</dt>
        <dd>{euros(order.totalCents)}</dd>
      </div>
      {refunds.map(({ id, reason, sentBy, amountCents }) => (
        <div key={id} className="muted">
          <dt>
            Refund by {sentBy}: {reason}
          </dt>
          <dd>−{euros(amountCents)}</dd>
        </div>
      ))}
      <div className="total">
        <dt>Left to refund</dt>
        <dd>{euros(order.totalCents - order.refundedCents)}</dd>
      </div>
    </dl>
  </section>
)
