// Shared with the desk's pages: tools, forms and routes check input by the same rules.
import * as z from 'zod'

export const statuses = ['open', 'pending', 'solved'] as const
export const priorities = ['low', 'normal', 'high'] as const

export const TicketFilter = z.object({
  query: z
    .string()
    .max(200)
    .optional()
    .describe('Any words, such as a customer, or a ticket or order number'),
  status: z.enum(statuses).optional().describe('Only this status'),
  priority: z.enum(priorities).optional().describe('Only this priority'),
})
export type TicketFilter = z.infer<typeof TicketFilter>

const text = (what: string, max: number) =>
  z
    .string({ error: `Enter ${what}.` })
    .trim()
    .min(1, `Enter ${what}.`)
    .max(max, `Use at most ${max} characters.`)

export const RefundAmount = z.object({ amountCents: z.int().positive() })

export const Refund = RefundAmount.extend({
  reason: text('a reason', 200).describe('Why, in a few words'),
})
export type Refund = z.infer<typeof Refund>

/** A refund as people and agents write it, in euros. It parses to a `Refund`, in cents. */
export const refundDraft = (totalCents: number) =>
  z
    .object({
      amount: z
        .number({
          error: ({ input }) =>
            typeof input === 'string' && /[.,\s]\d{3}/.test(input)
              ? 'Use at most two decimals, and no separator for thousands.'
              : 'Enter an amount in euros, as a number.',
        })
        .positive('Enter an amount above zero.')
        .max(totalCents / 100, `The whole order cost ${euros(totalCents)}.`)
        .refine((amount) => Number(amount.toFixed(2)) === amount, 'Use at most two decimals.')
        .describe('In euros, such as 12.5'),
      reason: Refund.shape.reason,
    })
    .transform(({ amount, reason }): Refund => ({ amountCents: Math.round(amount * 100), reason }))

export const SupportRequest = z.object({
  subject: text('a subject', 120).describe('The problem in one line'),
  details: text('the details', 2000).describe('What happened, and any diagnostics results'),
})
export type SupportRequest = z.infer<typeof SupportRequest>

export const passkeyFromCents = 200_00

/** Earlier refunds count, so a large refund cannot pass as several small ones. */
export const needsPasskey = (order: Pick<Order, 'refundedCents'>, amountCents: number) =>
  order.refundedCents + amountCents >= passkeyFromCents

/** Why `amountCents` cannot be refunded, if that is more than is left. */
export function overRefund(order: Order, amountCents: number) {
  const remaining = order.totalCents - order.refundedCents
  if (amountCents > remaining) return `Only ${euros(remaining)} of this order is left to refund.`
}

/** Names the user whom the page shows, so that the server can refuse to act as another. */
export const userHeader = 'Desk-User'

export const mayRefund = (user: User) => user.role === 'lead'

const euroFormat = new Intl.NumberFormat('en-IE', { style: 'currency', currency: 'EUR' })
export const euros = (cents: number) => euroFormat.format(cents / 100)

export interface User {
  id: string
  name: string
  role: 'lead' | 'trainee'
  account: string
}

export interface Session {
  user: (User & { hasPasskey: boolean }) | null
  demoUsers: User[]
  hasAssistant: boolean
}

export interface TicketSummary {
  id: number
  subject: string
  customer: string
  status: (typeof statuses)[number]
  priority: (typeof priorities)[number]
  openedAt: string
}

export interface Order {
  id: number
  product: string
  totalCents: number
  refundedCents: number
}

export interface Ticket extends TicketSummary {
  messages: { author: string; body: string }[]
  order: Order | null
  refunds: (Refund & { id: number; sentBy: string })[]
}

export interface SentRefund {
  refundId: number
  orderId: number
  amountCents: number
  remainingCents: number
}

export interface SentSupportRequest extends SupportRequest {
  id: number
}
