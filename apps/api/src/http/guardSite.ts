import { Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { csrf } from 'hono/csrf'
import { rateLimiter } from 'hono-rate-limiter'
import type { Database } from '../database/openDatabase.js'
import { ApiError, crossSite } from './ApiError.js'
import { audit } from './audit.js'
import { readSession } from './session.js'
import type { SiteEnv } from './SiteEnv.js'

const maxBodyKilobytes = 64

interface Options {
  db: Database
  site: SiteEnv['Variables']['site']
  requestsPerMinute: number
}

/** The checks that every request to a site passes before it reaches a route. */
export const guardSite = ({ db, site, requestsPerMinute }: Options) =>
  new Hono<SiteEnv>().use(
    (c, next) => {
      c.set('db', db)
      c.set('site', site)
      c.header('Cache-Control', 'no-store')
      return next()
    },
    rateLimiter<SiteEnv>({
      windowMs: 60_000,
      limit: requestsPerMinute,
      // Behind a proxy all callers have one address, so those without a session share a budget.
      keyGenerator: async (c) => (await readSession(c)) ?? '',
      handler: () => {
        throw new ApiError(429, 'rate_limited', 'Too many requests. Wait a minute and try again.')
      },
    }),
    audit,
    csrf({ origin: site.origin }),
    // `csrf` leaves JSON to the browser's preflight, which one lax proxy in front would undo.
    (c, next) => {
      if ((c.req.header('Origin') ?? site.origin) !== site.origin) throw crossSite()
      return next()
    },
    bodyLimit({
      maxSize: maxBodyKilobytes * 1024,
      onError: () => {
        throw new ApiError(413, 'too_large', `The request is over ${maxBodyKilobytes} kB.`)
      },
    }),
  )
