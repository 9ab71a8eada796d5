import { Hono } from 'hono'
import * as z from 'zod'
import { ApiError } from '../http/ApiError.js'
import { commitOnce } from '../http/commitOnce.js'
import { validate } from '../http/validate.js'
import { findOrder } from './findOrder.js'
import { idParam } from './idParam.js'
import { beginProof, checkProof } from './passkeys.js'
import type { DeskEnv } from './requireUser.js'
import {
  mayRefund,
  needsPasskey,
  overRefund,
  Refund,
  RefundAmount,
  type SentRefund,
} from './schemas.js'

/** What a passkey challenge is bound to: a proof for one refund is worthless for another. */
const purpose = (orderId: number, amountCents: number) => `refund:${orderId}:${amountCents}`

const RefundWithProof = Refund.extend({ proof: z.unknown().optional() })

export const refundRoutes = new Hono<DeskEnv>()
  .use((c, next) => {
    if (!mayRefund(c.var.user)) throw new ApiError(403, 'forbidden', 'Only a team lead may refund.')
    return next()
  })

  .post('/challenge', idParam, validate('json', RefundAmount), async (c) => {
    const order = await findOrder(c.var.db, c.var.user, c.req.valid('param').id)
    const bound = purpose(order.id, c.req.valid('json').amountCents)
    return c.json(await c.var.db.transaction((tx) => beginProof(tx, c.var, bound)))
  })

  .post('/', idParam, validate('json', RefundWithProof), async (c) => {
    const { user } = c.var
    const { amountCents, reason, proof } = c.req.valid('json')

    // A retry brings a new proof, so the proof is no part of what makes it the same request.
    const sent = await commitOnce(c, { amountCents, reason }, async (tx): Promise<SentRefund> => {
      // Read inside the transaction, or two requests at once would both find the money there.
      const order = await findOrder(tx, user, c.req.valid('param').id)
      const tooMuch = overRefund(order, amountCents)
      if (tooMuch) throw new ApiError(409, 'over_refund', tooMuch)
      if (needsPasskey(order, amountCents)) {
        if (!proof) throw new ApiError(403, 'passkey_required', 'This refund needs a passkey.')
        await checkProof(tx, c.var, purpose(order.id, amountCents), proof)
      }
      const { id } = await tx.run('INSERT INTO desk_refunds VALUES (NULL, ?, ?, ?, ?, ?)', [
        order.id,
        user.id,
        amountCents,
        reason,
        new Date().toISOString(),
      ])
      return {
        refundId: id,
        orderId: order.id,
        amountCents,
        remainingCents: order.totalCents - order.refundedCents - amountCents,
      }
    })
    return c.json(sent, 201)
  })
