import { createMiddleware } from 'hono/factory'
import type { Queries } from '../database/openDatabase.js'
import { ApiError } from '../http/ApiError.js'
import { requireSession } from '../http/session.js'
import type { SiteEnv } from '../http/SiteEnv.js'
import { userHeader, type User } from './schemas.js'

export type DeskEnv = SiteEnv & { Variables: { user: User } }

export const findUser = (db: Queries, id: string) =>
  db.get<User>('SELECT id, name, role, account FROM desk_users WHERE id = ?', [id])

/** Reads the role and account afresh for every request, so a change takes effect at once. */
const loadUser = createMiddleware<DeskEnv>(async (c, next) => {
  const user = await findUser(c.var.db, c.var.subject)
  if (!user) throw new ApiError(401, 'signed_out', 'This user no longer exists.')
  if ((c.req.header(userHeader) ?? user.id) !== user.id) {
    throw new ApiError(409, 'wrong_user', `This browser is now signed in as ${user.name}.`)
  }
  c.set('user', user)
  await next()
})

export const requireUser = [requireSession, loadUser] as const
