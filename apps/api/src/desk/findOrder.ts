import type { Queries } from '../database/openDatabase.js'
import { ApiError } from '../http/ApiError.js'
import type { Order, User } from './schemas.js'

/** Another account's order gets the same answer as one that does not exist. */
export async function findOrder(db: Queries, user: User, id: number): Promise<Order> {
  const order = await db.get<Order>(
    `SELECT id, product, total_cents AS totalCents,
       (SELECT coalesce(sum(amount_cents), 0) FROM desk_refunds WHERE order_id = o.id) AS refundedCents
     FROM desk_orders o WHERE id = ? AND account = ?`,
    [id, user.account],
  )
  if (!order) throw new ApiError(404, 'not_found', `There is no order ${id} in this account.`)
  return order
}
