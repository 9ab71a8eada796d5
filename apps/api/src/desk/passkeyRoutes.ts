import { Hono } from 'hono'
import * as z from 'zod'
import { validate } from '../http/validate.js'
import { beginEnrolment, finishEnrolment } from './passkeys.js'
import type { DeskEnv } from './requireUser.js'

export const passkeyRoutes = new Hono<DeskEnv>()
  .post('/challenge', async (c) =>
    c.json(await c.var.db.transaction((tx) => beginEnrolment(tx, c.var))),
  )

  .post('/', validate('json', z.looseObject({})), async (c) => {
    await c.var.db.transaction((tx) => finishEnrolment(tx, c.var, c.req.valid('json')))
    return c.json({ enrolled: true }, 201)
  })
