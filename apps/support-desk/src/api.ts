import { queryOptions } from '@tanstack/react-query'
import { createClient } from '@toolmount/api/client'
import type {
  SentSupportRequest,
  Session,
  Ticket,
  TicketFilter,
  TicketSummary,
} from '@toolmount/api/desk'
import { ToolError } from '@toolmount/react'

export const request = createClient('desk', ToolError)

const signedOutKey = 'desk.signedOut'

export async function signIn(userId: string) {
  const session = await request<Session>('/session', { body: { userId } })
  localStorage.removeItem(signedOutKey)
  return session
}

export async function signOut() {
  const session = await request<Session>('/session', { method: 'DELETE' })
  localStorage.setItem(signedOutKey, 'true')
  return session
}

export const sessionQuery = queryOptions({
  queryKey: ['session'],
  async queryFn() {
    const session = await request<Session>('/session')
    // The demo opens signed in, unless this visitor chose to sign out.
    return session.user || localStorage.getItem(signedOutKey) ? session : signIn('maya')
  },
})

// The user is in every key below, so nobody is shown what was cached for the last one.

export const ticketsQuery = (userId: string, filter: TicketFilter) =>
  queryOptions({
    queryKey: [userId, 'tickets', filter],
    queryFn() {
      const given = Object.entries(filter).filter((entry): entry is [string, string] => !!entry[1])
      return request<TicketSummary[]>(`/tickets?${new URLSearchParams(given)}`)
    },
  })

export const ticketQuery = (userId: string, id: string) =>
  queryOptions({
    queryKey: [userId, 'ticket', id],
    queryFn: () => request<Ticket>(`/tickets/${encodeURIComponent(id)}`),
  })

export const supportRequestsQuery = (userId: string) =>
  queryOptions({
    queryKey: [userId, 'support-requests'],
    queryFn: () => request<SentSupportRequest[]>('/support-requests'),
  })
