import { euros, type Order, type Ticket } from '@toolmount/api/desk'
import { Time } from '../ui/Time.js'

interface Props {
  order: Order
  refunds: Ticket['refunds']
  isUpdating: boolean
  mayBeOld: boolean
}

export const OrderCard = ({ order, refunds, isUpdating, mayBeOld }: Props) => (
  <section className="card stack" aria-label="Order">
    <div className="card-heading">
      <h2>Order {order.id}</h2>
      {isUpdating && <span className="badge">Updating…</span>}
    </div>
    <dl className="ledger">
      <div>
        <dt>{order.product}</dt>
        <dd>{euros(order.totalCents)}</dd>
      </div>
      {refunds.map(({ id, reason, sentBy, sentAt, amountCents }) => (
        <div key={id} className="muted">
          <dt>
            Refund: {reason}
            <small>
              {sentBy}
              {sentAt && (
                <>
                  {' '}
                  · <Time at={sentAt} />
                </>
              )}
            </small>
          </dt>
          <dd>−{euros(amountCents)}</dd>
        </div>
      ))}
      <div className="total">
        {/* On a phone the warning above this card is off screen while the form is in use. */}
        <dt>Left to refund {mayBeOld && <span className="badge high">may be old</span>}</dt>
        <dd>{euros(order.totalCents - order.refundedCents)}</dd>
      </div>
    </dl>
  </section>
)
