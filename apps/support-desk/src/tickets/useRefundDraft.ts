import { useQueryClient } from '@tanstack/react-query'
import type { RequestOptions } from '@toolmount/api/client'
import {
  euros,
  needsPasskey,
  refundDraft,
  type Order,
  type SentRefund,
  type Ticket,
} from '@toolmount/api/desk'
import { useDraft, type ToolError } from '@toolmount/react'
import { useMemo, useState } from 'react'
import { request, ticketQuery } from '../api.js'
import { useWorkspace } from '../shell/useWorkspace.js'
import { useOutcome } from '../ui/useOutcome.js'
import { proveRefund } from './passkey.js'

export function useRefundDraft(ticket: Ticket, order: Order) {
  const { user } = useWorkspace()
  const queryClient = useQueryClient()
  const outcome = useOutcome()
  const schema = useMemo(() => refundDraft(order.totalCents), [order.totalCents])

  // After a lost reply the order may already include this refund. Its retry must not count twice.
  const [orderBeforeLostReply, setOrderBeforeLostReply] = useState<Order>()
  const isLarge = (amountCents: number) => needsPasskey(orderBeforeLostReply ?? order, amountCents)

  async function send(options: RequestOptions) {
    try {
      const sent = await request<SentRefund>(`/orders/${order.id}/refunds`, options)
      setOrderBeforeLostReply(undefined)
      return sent
    } catch (error) {
      const lost = (error as ToolError).code === 'outcome_unknown'
      setOrderBeforeLostReply(lost ? (orderBeforeLostReply ?? order) : undefined)
      throw error
    } finally {
      // After a failure too: the refund may have gone through, or a colleague may have been first.
      await queryClient.invalidateQueries(ticketQuery(user.id, String(ticket.id)))
    }
  }

  const draft = useDraft({
    schema,
    prepare: {
      name: 'prepare_refund',
      description:
        'Fill in the refund form for the order on screen, for the person to check and edit. Moves no money.',
    },
    commit: {
      name: 'send_refund',
      description:
        'Pay the drafted refund back to the customer, once the person approves. This cannot be undone.',
      authorize: ({ amountCents }) =>
        user.hasPasskey ||
        !isLarge(amountCents) ||
        'A refund this large needs a passkey. Choose "Set up a passkey" in the refund form first.',
      // A retry keeps its idempotency key only while this text is the same. So it leaves out what
      // the refund itself changes, such as the amount that is left.
      confirm: ({ amountCents, reason }) => ({
        title: `Refund ${euros(amountCents)} to ${ticket.customer}?`,
        details: {
          Order: `${order.id}, ${order.product}`,
          Amount: euros(amountCents),
          Reason: reason,
        },
        confirmLabel: 'Send refund',
        verify: isLarge(amountCents)
          ? ({ signal }) => proveRefund(order.id, amountCents, signal)
          : undefined,
      }),
      async execute(refund, { signal, idempotencyKey, proof }) {
        const sent = await outcome.track(
          send({ body: { ...refund, proof }, signal, idempotencyKey }),
          () => `Refunded ${euros(refund.amountCents)} to ${ticket.customer}.`,
        )
        return {
          refundId: sent.refundId,
          refundedEuros: sent.amountCents / 100,
          refundableEuros: sent.remainingCents / 100,
        }
      },
    },
  })

  return { draft, outcome, isLarge }
}
