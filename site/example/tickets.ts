import * as z from 'zod'

export const PEOPLE = [
  { id: 1, label: 'Nobody' },
  { id: 2, label: 'Grace Hopper' },
  { id: 3, label: 'Alan Turing' },
]

export const TicketForm = z.object({
  priority: z.enum(['low', 'normal', 'high']).describe('How urgent the ticket is.'),
  assigneeId: z.number().meta({ title: 'Assignee', description: 'Who works on the ticket.' }),
  note: z.string().max(200).describe('A note for the assignee.'),
})
export type TicketValues = z.infer<typeof TicketForm>

export const Filters = z.object({
  search: z.string().describe('Words in the subject.'),
  status: z.enum(['open', 'closed']).describe('Only tickets with this status.'),
})

export interface Ticket extends TicketValues {
  id: number
  subject: string
  status: 'open' | 'closed'
}

export const nameOf = (personId: number) => PEOPLE.find(({ id }) => id === personId)?.label

export function createTickets(): Ticket[] {
  const fresh = { status: 'open', priority: 'normal', assigneeId: 1, note: '' } as const
  return [
    { ...fresh, id: 1, subject: 'The zip is broken', assigneeId: 3 },
    { ...fresh, id: 2, subject: 'Invoice charged twice' },
    { ...fresh, id: 3, subject: 'Invoice address', status: 'closed', assigneeId: 2 },
    { ...fresh, id: 4, subject: 'Re: double invoice' },
    { ...fresh, id: 5, subject: 'Fwd: double invoice', priority: 'low' },
  ]
}
