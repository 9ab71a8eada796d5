import { createMiddleware } from 'hono/factory'
import type { Writer } from '../database/openDatabase.js'
import { toApiError } from './ApiError.js'
import type { SiteContext, SiteEnv } from './SiteEnv.js'

export function recordAudit(tx: Writer, c: SiteContext, outcome: string, detail?: string) {
  return tx.run(
    'INSERT INTO audit_log (at, site, subject, action, outcome, detail) VALUES (?, ?, ?, ?, ?, ?)',
    [
      new Date().toISOString(),
      c.var.site.name,
      c.var.subject ?? null,
      `${c.req.method} ${c.req.path}`,
      outcome,
      detail ?? null,
    ],
  )
}

/** Logs every request that asks for a change, refused ones included. */
export const audit = createMiddleware<SiteEnv>(async (c, next) => {
  await next()
  if (c.var.audited || ['GET', 'HEAD', 'OPTIONS'].includes(c.req.method)) return
  const outcome = c.error ? toApiError(c.error).code : c.res.ok ? 'ok' : 'not_found'
  await c.var.db.transaction((tx) => recordAudit(tx, c, outcome))
})
