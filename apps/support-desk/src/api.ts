import { queryOptions, type QueryClient } from '@tanstack/react-query'
import { createClient, type RequestOptions } from '@toolmount/api/client'
import {
  userHeader,
  type SentSupportRequest,
  type Session,
  type Ticket,
  type TicketFilter,
  type TicketSummary,
} from '@toolmount/api/desk'
import { ToolError } from '@toolmount/react'

export const request = createClient('desk', ToolError)

/** All windows share one cookie, so the server is told whose name is on this one. */
export const requestAs = <Result>(userId: string, path: string, options?: RequestOptions) =>
  request<Result>(path, { ...options, headers: { [userHeader]: userId } })

/** Absent on a first visit. Other windows hear when it changes. */
export const lastUserKey = 'desk.lastUser'
/** What release 0.1.0 left behind after a sign-out. */
const oldSignedOutKey = 'desk.signedOut'

function remember(session: Session) {
  localStorage.setItem(lastUserKey, session.user?.id ?? '')
  return session
}

export const signIn = (userId: string) =>
  request<Session>('/session', { body: { userId } }).then(remember)

export const signOut = () => request<Session>('/session', { method: 'DELETE' }).then(remember)

export const sessionQuery = queryOptions({
  queryKey: ['session'],
  async queryFn({ signal }) {
    const session = await request<Session>('/session', { signal })
    // The demo opens signed in, but only once: a session that has ended must not become Maya's.
    const hasVisited = lastUserKey in localStorage || oldSignedOutKey in localStorage
    if (!session.user && !hasVisited) return signIn('maya')
    return remember(session)
  },
})

// The user is in every key below, so nobody is shown what was cached for the last one.

/** After a change, fetches again what is on screen, and marks the rest as old. */
export async function refresh(queryClient: QueryClient, userId: string) {
  // A fetch that is under way may have been answered before the change.
  await queryClient.cancelQueries({ queryKey: [userId] })
  await queryClient.invalidateQueries({ queryKey: [userId] })
}

export const ticketsQuery = (userId: string, filter: TicketFilter) =>
  queryOptions({
    queryKey: [userId, 'tickets', filter],
    queryFn() {
      const given = Object.entries(filter).filter((entry): entry is [string, string] => !!entry[1])
      return requestAs<TicketSummary[]>(userId, `/tickets?${new URLSearchParams(given)}`)
    },
  })

export const ticketQuery = (userId: string, id: number) =>
  queryOptions({
    queryKey: [userId, 'ticket', id],
    queryFn: () => requestAs<Ticket>(userId, `/tickets/${id}`),
  })

export const supportRequestsQuery = (userId: string) =>
  queryOptions({
    queryKey: [userId, 'support-requests'],
    queryFn: () => requestAs<SentSupportRequest[]>(userId, '/support-requests'),
  })
