import { Hono } from 'hono'
import { ApiError } from '../http/ApiError.js'
import { commitOnce } from '../http/commitOnce.js'
import type { SiteEnv } from '../http/SiteEnv.js'
import { validate } from '../http/validate.js'
import { now, today } from './calendar.js'
import { findFreeTables } from './findFreeTables.js'
import { NewBooking, type Booking } from './schemas.js'

export const bookingRoutes = new Hono<SiteEnv>()
  .get('/', async (c) => {
    const bookings = await c.var.db.all<Booking>(
      'SELECT id, date, time, guests, name, email, note FROM bistro_bookings WHERE guest = ? AND date >= ? AND cancelled_at IS NULL ORDER BY date, time',
      [c.var.subject, today()],
    )
    return c.json(bookings)
  })

  .post('/', validate('json', NewBooking), async (c) => {
    const input = c.req.valid('json')
    const booking = await commitOnce(c, input, async (tx): Promise<Booking> => {
      // Read inside the transaction, or two parties at once would both get the last table.
      const free = (await findFreeTables(tx, input)).find(({ time }) => time === input.time)
      if (!free) {
        throw new ApiError(
          409,
          'no_table',
          `No table for ${input.guests} is free at ${input.time} that day. Choose another time.`,
        )
      }
      const { id } = await tx.run(
        'INSERT INTO bistro_bookings VALUES (NULL, :guest, :tableId, :date, :time, :guests, :name, :email, :note, NULL)',
        { ...input, guest: c.var.subject, tableId: free.tableId },
      )
      return { id, ...input }
    })
    return c.json(booking, 201)
  })

  .post('/:id{[0-9]{1,15}}/cancellation', async (c) => {
    const id = Number(c.req.param('id'))
    const cancellation = await commitOnce(c, {}, async (tx) => {
      const booking = await tx.get<{ start: string; cancelledAt: string | null }>(
        "SELECT date || ' ' || time AS start, cancelled_at AS cancelledAt FROM bistro_bookings WHERE id = ? AND guest = ?",
        [id, c.var.subject],
      )
      if (!booking) throw new ApiError(404, 'not_found', 'You have no such booking.')
      if (!booking.cancelledAt && booking.start <= now()) {
        throw new ApiError(409, 'too_late', 'That sitting has begun, so it cannot be cancelled.')
      }
      const cancelledAt = booking.cancelledAt ?? new Date().toISOString()
      await tx.run('UPDATE bistro_bookings SET cancelled_at = ? WHERE id = ?', [cancelledAt, id])
      return { id, cancelledAt }
    })
    return c.json(cancellation, 201)
  })
