import { Hono } from 'hono'
import { ApiError } from '../http/ApiError.js'
import { commitOnce } from '../http/commitOnce.js'
import type { SiteEnv } from '../http/SiteEnv.js'
import { validate } from '../http/validate.js'
import { pickupTimes } from './calendar.js'
import { listProducts } from './listProducts.js'
import { maxOrdersListed, NewOrder, type Order } from './schemas.js'

/** A key that was saved before orders had these two must still get its answer. */
const OrderOrRetry = NewOrder.partial({ name: true, pickup: true })

export const orderRoutes = new Hono<SiteEnv>()
  .get('/', async (c) => {
    const rows = await c.var.db.all<Omit<Order, 'lines'> & { lines: string }>(
      'SELECT id, total_cents AS totalCents, note, name, pickup, lines FROM bistro_orders WHERE guest = ? ORDER BY id DESC LIMIT ?',
      [c.var.subject, maxOrdersListed],
    )
    return c.json(rows.map((row): Order => ({ ...row, lines: JSON.parse(row.lines) })))
  })

  .post('/', validate('json', OrderOrRetry), async (c) => {
    const input = c.req.valid('json')
    const order = await commitOnce(c, input, async (tx): Promise<Order> => {
      const { name, pickup, note } = input
      if (!name || !pickup) {
        throw new ApiError(400, 'invalid_input', 'Give a name and a time to collect the order.')
      }
      if (!pickupTimes().includes(pickup)) {
        throw new ApiError(
          409,
          'no_pickup',
          'It cannot be collected at that time, so nothing was ordered. Choose another time.',
        )
      }
      const products = await listProducts(tx)
      const lines = input.items.map(({ productId, quantity }) => {
        const product = products.find(({ id }) => id === productId)
        if (!product || product.soldOut) {
          const dish = product?.name ?? productId
          throw new ApiError(409, 'menu_changed', `${dish} is not available. Nothing was ordered.`)
        }
        return { name: product.name, quantity, priceCents: product.priceCents }
      })
      const totalCents = lines.reduce((sum, line) => sum + line.quantity * line.priceCents, 0)
      if (totalCents !== input.totalCents) {
        throw new ApiError(
          409,
          'menu_changed',
          'A price has changed, so nothing was ordered. Check the new total and order again.',
        )
      }
      const { id } = await tx.run('INSERT INTO bistro_orders VALUES (NULL, ?, ?, ?, ?, ?, ?)', [
        c.var.subject,
        totalCents,
        note,
        JSON.stringify(lines),
        name,
        pickup,
      ])
      return { id, totalCents, note, name, pickup, lines }
    })
    return c.json(order, 201)
  })
