import { Hono } from 'hono'
import { commitOnce } from '../http/commitOnce.js'
import { validate } from '../http/validate.js'
import type { DeskEnv } from './requireUser.js'
import { SupportRequest, type SentSupportRequest } from './schemas.js'

export const supportRequestRoutes = new Hono<DeskEnv>()
  .get('/', async (c) => {
    const requests = await c.var.db.all<SentSupportRequest>(
      'SELECT id, subject, details FROM desk_support_requests WHERE user_id = ? ORDER BY id DESC',
      [c.var.user.id],
    )
    return c.json(requests)
  })

  .post('/', validate('json', SupportRequest), async (c) => {
    const request = c.req.valid('json')
    const sent = await commitOnce(c, request, async (tx) => {
      const { id } = await tx.run('INSERT INTO desk_support_requests VALUES (NULL, ?, ?, ?)', [
        c.var.user.id,
        request.subject,
        request.details,
      ])
      return { requestId: id }
    })
    return c.json(sent, 201)
  })
