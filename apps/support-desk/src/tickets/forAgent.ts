import type { Ticket } from '@toolmount/api/desk'

/** A ticket in few characters. Agents write amounts in euros, so that is how they read them too. */
export function forAgent(ticket: Ticket) {
  const { id, subject, customer, status, priority, assignee, messages, order, refunds } = ticket
  return {
    id,
    subject,
    customer,
    status,
    priority,
    assignee,
    messages: messages.map(({ author, sentAt, body }) => ({ author, sentAt, body })),
    order: order && {
      id: order.id,
      product: order.product,
      totalEuros: order.totalCents / 100,
      refundableEuros: (order.totalCents - order.refundedCents) / 100,
      refunds: refunds.map(({ amountCents, reason }) => ({ euros: amountCents / 100, reason })),
    },
  }
}
