import {
  euros,
  needsPasskey,
  overRefund,
  RefundDraft,
  type Order,
  type Refund,
  type SentRefund,
  type Ticket,
} from '@toolmount/api/desk'
import { ToolError, useDraft } from '@toolmount/react'
import { replayNote } from '../forms/replayNote.js'
import { useKeptForm } from '../forms/useKeptForm.js'
import { mayBeSaved } from '../receipts/Receipt.js'
import { useWorkspace } from '../shell/useWorkspace.js'
import { proveRefund } from './passkey.js'
import { readAmount } from './readAmount.js'

/** What a draft would refund, even while it is incomplete. */
const toRefund = ({ amount, reason = '' }: Record<string, unknown>): Refund => ({
  amountCents: typeof amount === 'number' ? Math.round(amount * 100) : 0,
  reason: String(reason).trim(),
})

export function useRefundDraft(ticket: Ticket, order: Order) {
  const { user } = useWorkspace()
  const to = `${ticket.customer}, order ${order.id}`
  const form = useKeptForm(`/tickets/${ticket.id}`, ({ amount, reason }) => ({
    to,
    amount: readAmount(amount),
    reason,
  }))

  /** After a lost reply the order may already include this refund. Its retry must not count twice. */
  function orderBefore(refund: Refund): Order {
    const isRetry = form.receipts
      .filter(mayBeSaved)
      .some(({ input }) => input === JSON.stringify(refund))
    const isListed = ticket.refunds.some(
      ({ amountCents, reason }) => amountCents === refund.amountCents && reason === refund.reason,
    )
    if (!isRetry || !isListed) return order
    return { ...order, refundedCents: order.refundedCents - refund.amountCents }
  }
  const isLarge = (refund: Refund) => needsPasskey(orderBefore(refund), refund.amountCents)
  const whyTooMuch = (refund: Refund) => overRefund(orderBefore(refund), refund.amountCents)

  const draft = useDraft({
    schema: RefundDraft,
    resetKey: order.id,
    model: {
      ...form.model,
      validate() {
        const message = whyTooMuch(toRefund(form.model.get()))
        return message ? [{ path: 'amount', message }] : []
      },
    },
    prepare: {
      name: 'prepare_refund',
      description: 'Draft a refund of this order.',
      authorize(patch) {
        if (patch.amount === undefined) return true
        const message = whyTooMuch(toRefund({ ...form.model.get(), ...patch }))
        if (message) throw new ToolError('over_refund', message)
        return true
      },
    },
    commit: {
      name: 'send_refund',
      description: 'Pay the drafted refund.',
      authorize: (refund) =>
        user.hasPasskey ||
        !isLarge(refund) ||
        'A refund this large needs a passkey. Choose "Set up a passkey" in the refund form first.',
      // A retry keeps its idempotency key only while this text is the same. So it leaves out what
      // the refund itself changes, such as the amount that is left.
      confirm: (refund) => ({
        title: `Refund ${euros(refund.amountCents)} to ${ticket.customer}?`,
        details: {
          Order: `${order.id}, ${order.product}`,
          Amount: euros(refund.amountCents),
          Reason: refund.reason,
        },
        confirmLabel: 'Send refund',
        verify: isLarge(refund)
          ? ({ signal }) => proveRefund(user.id, order.id, refund.amountCents, signal)
          : undefined,
      }),
      async execute(refund, context) {
        const amountToWhom = `${euros(refund.amountCents)} to ${ticket.customer} for order ${order.id}`
        const sent = await form.send<SentRefund>(
          {
            path: `/orders/${order.id}/refunds`,
            input: refund,
            name: `the refund of ${amountToWhom}`,
            describe: () => `Refunded ${amountToWhom}.`,
          },
          context,
        )
        const paid = { to, refundId: sent.refundId, refundedEuros: sent.amountCents / 100 }
        // The balance in a replayed answer is an old one.
        if (sent.replayed) return { ...paid, note: replayNote }
        return { ...paid, refundableEuros: sent.remainingCents / 100 }
      },
    },
  })

  const refund = toRefund(form.values)
  const tooMuch = whyTooMuch(refund)
  return {
    form,
    draft,
    to,
    cents: refund.amountCents,
    tooMuch,
    asksForPasskey: refund.amountCents > 0 && !tooMuch && isLarge(refund),
  }
}
