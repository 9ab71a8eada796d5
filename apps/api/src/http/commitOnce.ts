import type { Queries, Writer } from '../database/openDatabase.js'
import { ApiError } from './ApiError.js'
import { recordAudit } from './audit.js'
import { sha256 } from './sha256.js'
import type { SiteContext } from './SiteEnv.js'

/** What was saved under `key` for the caller, if anything. */
export const findCommit = (db: Queries, c: SiteContext, key: string) =>
  db.get<{ request_hash: string; response: string }>(
    'SELECT request_hash, response FROM idempotency_keys WHERE site = ? AND subject = ? AND key = ?',
    [c.var.site.name, c.var.subject, key],
  )

/**
 * Runs `effect` once per `Idempotency-Key`; a retry gets the first answer, with the header
 * `Idempotent-Replayed`. The effect, the key and the audit entry are one transaction, so no crash
 * can save one without the others.
 *
 * `input` is what makes two requests the same one. Use it after `requireSession`.
 */
export async function commitOnce<Result extends object>(
  c: SiteContext,
  input: unknown,
  effect: (tx: Writer) => Promise<Result>,
): Promise<Result> {
  const key = c.req.header('Idempotency-Key')
  if (!key || key.length > 200) {
    throw new ApiError(400, 'invalid_input', 'Send an Idempotency-Key of 1 to 200 characters.')
  }
  const requestHash = sha256(JSON.stringify([c.req.method, c.req.path, input]))

  const response = await c.var.db.transaction(async (tx) => {
    const earlier = await findCommit(tx, c, key)
    if (earlier) {
      if (earlier.request_hash !== requestHash) {
        throw new ApiError(422, 'key_reused', 'This Idempotency-Key belongs to another request.')
      }
      await recordAudit(tx, c, 'replayed')
      c.header('Idempotent-Replayed', 'true')
      return earlier.response
    }
    const response = JSON.stringify(await effect(tx))
    await tx.run('INSERT INTO idempotency_keys VALUES (?, ?, ?, ?, ?)', [
      c.var.site.name,
      c.var.subject,
      key,
      requestHash,
      response,
    ])
    await recordAudit(tx, c, 'ok', response)
    return response
  })
  c.set('audited', true)
  return JSON.parse(response) as Result
}
