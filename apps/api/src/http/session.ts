import type { Context } from 'hono'
import { deleteCookie, getCookie, setCookie } from 'hono/cookie'
import { createMiddleware } from 'hono/factory'
import { randomBytes } from 'node:crypto'
import { ApiError } from './ApiError.js'
import { sha256 } from './sha256.js'
import type { SiteEnv } from './SiteEnv.js'

const daySeconds = 24 * 60 * 60

// Cookies ignore ports, so each site has a name and a path of its own.
const cookieName = (c: Context<SiteEnv>) => `${c.var.site.name}_session`
const cookieOptions = (c: Context<SiteEnv>) =>
  ({
    path: `/api/${c.var.site.name}`,
    httpOnly: true,
    sameSite: 'Strict',
    secure: c.var.site.origin.startsWith('https:'),
  }) as const

// Only the hash is stored, so a copy of the database signs nobody in.
const tokenHash = (c: Context<SiteEnv>) => sha256(getCookie(c, cookieName(c)) ?? '')

/** The subject of the request's session, if it has a live one. */
export async function readSession(c: Context<SiteEnv>): Promise<string | undefined> {
  const session = await c.var.db.get<{ subject: string }>(
    'SELECT subject FROM sessions WHERE token_hash = ? AND site = ? AND expires_at > ?',
    [tokenHash(c), c.var.site.name, Date.now()],
  )
  return session?.subject
}

/** Replaces the request's session with a new one for `subject`. */
export async function startSession(c: Context<SiteEnv>, subject: string, days = 7): Promise<void> {
  const token = randomBytes(32).toString('base64url')
  await c.var.db.transaction(async (tx) => {
    await tx.run('DELETE FROM sessions WHERE token_hash = ? OR expires_at <= ?', [
      tokenHash(c),
      Date.now(),
    ])
    await tx.run('INSERT INTO sessions VALUES (?, ?, ?, ?)', [
      sha256(token),
      c.var.site.name,
      subject,
      Date.now() + days * daySeconds * 1000,
    ])
  })
  setCookie(c, cookieName(c), token, { ...cookieOptions(c), maxAge: days * daySeconds })
  c.set('subject', subject)
}

/** Makes the request's live session last `days` from now. Its token stays, in case the reply is lost. */
export async function renewSession(c: Context<SiteEnv>, days: number): Promise<void> {
  await c.var.db.transaction((tx) =>
    tx.run('UPDATE sessions SET expires_at = ? WHERE token_hash = ?', [
      Date.now() + days * daySeconds * 1000,
      tokenHash(c),
    ]),
  )
  const token = getCookie(c, cookieName(c))!
  setCookie(c, cookieName(c), token, { ...cookieOptions(c), maxAge: days * daySeconds })
}

export async function endSession(c: Context<SiteEnv>): Promise<void> {
  const subject = await readSession(c)
  if (subject) c.set('subject', subject)
  await c.var.db.transaction((tx) =>
    tx.run('DELETE FROM sessions WHERE token_hash = ?', [tokenHash(c)]),
  )
  deleteCookie(c, cookieName(c), cookieOptions(c))
}

/** Refuses a request with no live session, and sets `c.var.subject` for the rest. */
export const requireSession = createMiddleware<SiteEnv>(async (c, next) => {
  const subject = await readSession(c)
  if (!subject) throw new ApiError(401, 'signed_out', 'The session has ended. Reload the page.')
  c.set('subject', subject)
  await next()
})
