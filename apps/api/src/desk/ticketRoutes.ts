import { Hono } from 'hono'
import { ApiError } from '../http/ApiError.js'
import { validate } from '../http/validate.js'
import { findOrder } from './findOrder.js'
import { idParam } from './idParam.js'
import type { DeskEnv } from './requireUser.js'
import { TicketFilter, type Ticket, type TicketSummary } from './schemas.js'

const summaryColumns = 'id, subject, customer, status, priority, opened_at AS openedAt'

/** A word must begin one of the ticket's, and a number equal one. Quotes keep operators as text. */
function toSearch(query = '') {
  if (!query.trim()) return null
  const words = query.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['']
  return words.map((word) => `"${word}"${/^\d+$/.test(word) ? '' : '*'}`).join(' ')
}

export const ticketRoutes = new Hono<DeskEnv>()
  .get('/', validate('query', TicketFilter), async (c) => {
    const { query, status = null, priority = null } = c.req.valid('query')
    const tickets = await c.var.db.all<TicketSummary>(
      `SELECT ${summaryColumns} FROM desk_tickets
       WHERE account = :account
         AND (:status IS NULL OR status = :status)
         AND (:priority IS NULL OR priority = :priority)
         AND (:search IS NULL OR id IN (SELECT rowid FROM desk_ticket_search(:search)))
       ORDER BY opened_at DESC`,
      { account: c.var.user.account, status, priority, search: toSearch(query) },
    )
    return c.json(tickets)
  })

  .get('/:id', idParam, async (c) => {
    const { db, user } = c.var
    const { id } = c.req.valid('param')
    const row = await db.get<TicketSummary & { orderId: number | null }>(
      `SELECT ${summaryColumns}, order_id AS orderId FROM desk_tickets WHERE id = ? AND account = ?`,
      [id, user.account],
    )
    if (!row) throw new ApiError(404, 'not_found', `There is no ticket ${id} in this account.`)
    const { orderId, ...summary } = row
    const ticket: Ticket = {
      ...summary,
      messages: await db.all(
        'SELECT author, body FROM desk_messages WHERE ticket_id = ? ORDER BY id',
        [id],
      ),
      order: orderId === null ? null : await findOrder(db, user, orderId),
      refunds: await db.all(
        `SELECT r.id, amount_cents AS amountCents, reason, u.name AS sentBy
         FROM desk_refunds r JOIN desk_users u ON u.id = r.user_id WHERE order_id = ? ORDER BY r.id`,
        [orderId],
      ),
    }
    return c.json(ticket)
  })
