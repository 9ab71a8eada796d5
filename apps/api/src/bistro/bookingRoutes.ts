import { Hono } from 'hono'
import { ApiError } from '../http/ApiError.js'
import { commitOnce } from '../http/commitOnce.js'
import type { SiteEnv } from '../http/SiteEnv.js'
import { validate } from '../http/validate.js'
import { today } from './calendar.js'
import { findFreeTables } from './findFreeTables.js'
import { NewBooking, type Booking } from './schemas.js'

export const bookingRoutes = new Hono<SiteEnv>()
  .get('/', async (c) => {
    const bookings = await c.var.db.all<Booking>(
      'SELECT id, date, time, guests, name, email, note FROM bistro_bookings WHERE guest = ? AND date >= ? ORDER BY date, time',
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
        'INSERT INTO bistro_bookings VALUES (NULL, :guest, :tableId, :date, :time, :guests, :name, :email, :note)',
        { ...input, guest: c.var.subject, tableId: free.tableId },
      )
      return { id, ...input }
    })
    return c.json(booking, 201)
  })
