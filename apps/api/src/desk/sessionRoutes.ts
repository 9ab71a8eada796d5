import { Hono } from 'hono'
import * as z from 'zod'
import { ApiError } from '../http/ApiError.js'
import { endSession, readSession, startSession } from '../http/session.js'
import type { SiteEnv } from '../http/SiteEnv.js'
import { validate } from '../http/validate.js'
import { findPasskey } from './passkeys.js'
import { findUser } from './requireUser.js'
import type { Session, User } from './schemas.js'

async function describeSession(
  { db, site }: SiteEnv['Variables'],
  userId?: string,
): Promise<Session> {
  const demoUsers = await db.all<User>(
    'SELECT id, name, role, account FROM desk_users ORDER BY rowid',
  )
  const user = demoUsers.find(({ id }) => id === userId)
  return {
    user: user ? { ...user, hasPasskey: Boolean(await findPasskey(db, user.id)) } : null,
    team: demoUsers.filter(({ account }) => account === user?.account),
    demoUsers,
    assistant: site.assistant ? { timeoutMs: site.assistant.timeoutMs } : null,
  }
}

export const sessionRoutes = new Hono<SiteEnv>()
  .get('/', async (c) => c.json(await describeSession(c.var, await readSession(c))))

  // The demo's one shortcut: anyone may sign in as a demo user. Put your identity provider here.
  .post('/', validate('json', z.object({ userId: z.string() })), async (c) => {
    const user = await findUser(c.var.db, c.req.valid('json').userId)
    if (!user) throw new ApiError(404, 'not_found', 'There is no such demo user.')
    await startSession(c, user.id)
    return c.json(await describeSession(c.var, user.id))
  })

  .delete('/', async (c) => {
    await endSession(c)
    return c.json(await describeSession(c.var))
  })
