import { Hono } from 'hono'
import type { Queries } from '../database/openDatabase.js'
import { ApiError } from '../http/ApiError.js'
import { commitOnce } from '../http/commitOnce.js'
import { validate } from '../http/validate.js'
import { findOrder } from './findOrder.js'
import { idParam } from './idParam.js'
import { findUser, type DeskEnv } from './requireUser.js'
import {
  cannotAssign,
  nobody,
  Reply,
  TicketChange,
  TicketFilter,
  type Ticket,
  type TicketSummary,
  type User,
} from './schemas.js'

const summaryColumns = `id, subject, customer, status, priority, opened_at AS openedAt,
  coalesce(assignee_id, '${nobody}') AS assignee,
  (SELECT coalesce(sum(amount_cents), 0) FROM desk_refunds WHERE order_id = t.order_id) AS refundedCents,
  (SELECT iif(length(body) > 300, substr(body, 1, 299) || '…', body) FROM desk_messages
   WHERE ticket_id = t.id AND user_id IS NULL ORDER BY id DESC) AS latest`

/** A word must begin one of the ticket's, and a number equal one. Quotes keep operators as text. */
function toSearch(query = '') {
  if (!query.trim()) return null
  const words = query.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['']
  return words.map((word) => `"${word}"${/^\d+$/.test(word) ? '' : '*'}`).join(' ')
}

/** Another account's ticket gets the same answer as one that does not exist. */
async function findTicket(db: Queries, user: User, id: number) {
  const ticket = await db.get<TicketSummary & { orderId: number | null }>(
    `SELECT ${summaryColumns}, order_id AS orderId FROM desk_tickets t WHERE id = ? AND account = ?`,
    [id, user.account],
  )
  if (!ticket) throw new ApiError(404, 'not_found', `There is no ticket ${id} in this account.`)
  return ticket
}

async function checkAssignee(db: Queries, user: User, assignee: string | undefined) {
  const refusal = cannotAssign(user, assignee)
  if (refusal) throw new ApiError(403, 'forbidden', refusal)
  if (assignee === undefined || assignee === nobody) return
  if ((await findUser(db, assignee))?.account !== user.account) {
    throw new ApiError(404, 'not_found', `There is no user “${assignee}” in this account.`)
  }
}

export const ticketRoutes = new Hono<DeskEnv>()
  .get('/', validate('query', TicketFilter), async (c) => {
    const { query, status = null, priority = null, assignee = null } = c.req.valid('query')
    const tickets = await c.var.db.all<TicketSummary>(
      `SELECT ${summaryColumns} FROM desk_tickets t
       WHERE account = :account
         AND (:status IS NULL OR status = :status)
         AND (:priority IS NULL OR priority = :priority)
         AND (:assignee IS NULL OR assignee = :assignee)
         AND (:search IS NULL OR id IN (SELECT rowid FROM desk_ticket_search(:search)))
       ORDER BY opened_at DESC`,
      { account: c.var.user.account, status, priority, assignee, search: toSearch(query) },
    )
    return c.json(tickets)
  })

  .get('/:id', idParam, async (c) => {
    const { db, user } = c.var
    const { id } = c.req.valid('param')
    const { orderId, ...summary } = await findTicket(db, user, id)
    const messages = await db.all<Ticket['messages'][number]>(
      `SELECT author, body, sent_at AS sentAt, user_id IS NOT NULL AS isStaff
       FROM desk_messages WHERE ticket_id = ? ORDER BY id`,
      [id],
    )
    const ticket: Ticket = {
      ...summary,
      messages: messages.map((message) => ({ ...message, isStaff: Boolean(message.isStaff) })),
      order: orderId === null ? null : await findOrder(db, user, orderId),
      refunds: await db.all(
        `SELECT r.id, amount_cents AS amountCents, reason, u.name AS sentBy, sent_at AS sentAt
         FROM desk_refunds r JOIN desk_users u ON u.id = r.user_id WHERE order_id = ? ORDER BY r.id`,
        [orderId],
      ),
    }
    return c.json(ticket)
  })

  .post('/:id/replies', idParam, validate('json', Reply), async (c) => {
    const { user } = c.var
    const { message } = c.req.valid('json')
    const sent = await commitOnce(c, { message }, async (tx) => {
      const ticket = await findTicket(tx, user, c.req.valid('param').id)
      const { id } = await tx.run(
        'INSERT INTO desk_messages (ticket_id, author, body, user_id, sent_at) VALUES (?, ?, ?, ?, ?)',
        [ticket.id, user.name, message, user.id, new Date().toISOString()],
      )
      await tx.run("UPDATE desk_ticket_search SET words = words || ' ' || ? WHERE rowid = ?", [
        message,
        ticket.id,
      ])
      return { messageId: id }
    })
    return c.json(sent, 201)
  })

  // One ticket or several: all of them change, or none.
  .post('/changes', validate('json', TicketChange), async (c) => {
    const { user } = c.var
    const change = c.req.valid('json')
    const saved = await commitOnce(c, change, async (tx) => {
      await checkAssignee(tx, user, change.assignee)
      for (const id of change.ids) {
        const { status, priority, assignee } = { ...(await findTicket(tx, user, id)), ...change }
        await tx.run(
          'UPDATE desk_tickets SET status = ?, priority = ?, assignee_id = ? WHERE id = ?',
          [status, priority, assignee === nobody ? null : assignee, id],
        )
      }
      return { changed: change.ids }
    })
    return c.json(saved, 201)
  })
