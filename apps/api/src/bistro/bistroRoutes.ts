import { Hono } from 'hono'
import { randomUUID } from 'node:crypto'
import * as z from 'zod'
import { commitRoutes } from '../http/commitRoutes.js'
import { readSession, renewSession, requireSession, startSession } from '../http/session.js'
import type { SiteEnv } from '../http/SiteEnv.js'
import { validate } from '../http/validate.js'
import { bookingRoutes } from './bookingRoutes.js'
import { bookableDays } from './calendar.js'
import { findFreeTables } from './findFreeTables.js'
import { listProducts } from './listProducts.js'
import { orderRoutes } from './orderRoutes.js'
import { TableSearch } from './schemas.js'

const TableQuery = TableSearch.extend({ guests: z.coerce.number().pipe(TableSearch.shape.guests) })

/** The pages renew the session before each booking, so it outlasts the furthest one. */
const sessionDays = bookableDays + 30

export const bistroRoutes = new Hono<SiteEnv>()
  .get('/products', async (c) => c.json(await listProducts(c.var.db)))

  .get('/free-times', validate('query', TableQuery), async (c) => {
    const free = await findFreeTables(c.var.db, c.req.valid('query'))
    return c.json(free.map(({ time }) => time))
  })

  // Guests have no account: their orders and bookings belong to an anonymous session.
  .post('/session', async (c) => {
    if (await readSession(c)) await renewSession(c, sessionDays)
    else await startSession(c, randomUUID(), sessionDays)
    return c.json({})
  })

  .use(requireSession)
  .route('/commits', commitRoutes)
  .route('/orders', orderRoutes)
  .route('/bookings', bookingRoutes)
