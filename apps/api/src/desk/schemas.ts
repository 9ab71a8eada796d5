// Shared with the desk's pages: tools, forms and routes check input by the same rules.
import * as z from 'zod'

export const statuses = ['open', 'pending', 'solved'] as const
export const priorities = ['low', 'normal', 'high'] as const

const status = z.enum(statuses).describe('Its state')
const priority = z.enum(priorities).describe('Its urgency')

/** Stands for no assignee, in a filter and in a change. */
export const nobody = 'nobody'

export const TicketFilter = z.object({
  query: z.string().max(200).optional().describe('Any words or number'),
  status: status.optional(),
  priority: priority.optional(),
  assignee: z.string().max(40).optional(),
})
export type TicketFilter = z.infer<typeof TicketFilter>

const text = (what: string, max: number) =>
  z
    .string({ error: `Enter ${what}.` })
    .trim()
    .min(1, `Enter ${what}.`)
    .max(max, `Use at most ${max} characters.`)

export const Reply = z.object({ message: text('a reply', 4000).describe('Plain text') })
export type Reply = z.infer<typeof Reply>

/** Whom a draft goes to. The agent reads it, and nobody can change it. */
const to = z.string().readonly().describe('Read only')

export const ReplyDraft = z.object({ to, ...Reply.shape })

export const TicketProperties = z.object({
  status,
  priority,
  assignee: z.string(),
})
export type TicketProperties = z.infer<typeof TicketProperties>

/** What is left out stays as it is, so two people can change different properties at once. */
export const TicketChange = TicketProperties.partial()
  .extend({ ids: z.array(z.int().positive()).min(1).max(100) })
  .refine(
    ({ status, priority, assignee }) => status || priority || assignee,
    'Give a status, a priority or an assignee.',
  )
export type TicketChange = z.infer<typeof TicketChange>

export const RefundAmount = z.object({ amountCents: z.int().positive() })

export const Refund = RefundAmount.extend({
  reason: text('a reason', 200).describe('Why, briefly'),
})
export type Refund = z.infer<typeof Refund>

/** A refund as people and agents write it, in euros. It parses to a `Refund`, in cents. */
export const RefundDraft = z
  .object({
    to,
    amount: z
      .number({
        error: ({ input }) =>
          typeof input === 'string' && /[.,\s]\d{3}/.test(input)
            ? 'Use at most two decimals, and no separator for thousands.'
            : 'Enter an amount in euros, as a number.',
      })
      .positive('Enter an amount above zero.')
      .refine((amount) => Number(amount.toFixed(2)) === amount, 'Use at most two decimals.')
      .describe('In euros'),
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

/** Why `user` may not hand a ticket to `assignee`, if that is so. */
export function cannotAssign(user: User, assignee: string | undefined) {
  if (assignee === undefined || assignee === user.id || user.role === 'lead') return
  return 'A trainee may take a ticket, but only a team lead may reassign one.'
}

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
  /** Those to whom the user's tickets can be assigned. */
  team: User[]
  demoUsers: User[]
  /** `timeoutMs` is how long one step of its model may take. */
  assistant: { timeoutMs: number } | null
}

export interface TicketSummary {
  id: number
  subject: string
  customer: string
  status: (typeof statuses)[number]
  priority: (typeof priorities)[number]
  /** A user's id, or `nobody`. */
  assignee: string
  openedAt: string
  /** What has been refunded of its order. */
  refundedCents: number
  /** The customer's latest message, cut at 300 characters. */
  latest: string
}

export interface Order {
  id: number
  product: string
  totalCents: number
  refundedCents: number
}

export interface Ticket extends TicketSummary {
  messages: { author: string; body: string; sentAt: string; isStaff: boolean }[]
  order: Order | null
  refunds: (Refund & { id: number; sentBy: string; sentAt: string | null })[]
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
