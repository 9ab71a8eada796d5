import { useQueryClient } from '@tanstack/react-query'
import type { User } from '@toolmount/api/desk'
import { useTool } from '@toolmount/react'
import { useNavigate } from 'react-router'
import * as z from 'zod'
import { ticketQuery } from '../api.js'
import { forAgent } from './forAgent.js'

const Input = z.object({ id: z.int().positive().describe('Its number') })

/** Unlike a list's `open`, it works from every page and answers with the ticket, which saves calls. */
export function useOpenTicketTool(user: User) {
  const queryClient = useQueryClient()
  const navigate = useNavigate()

  useTool({
    name: 'open_ticket',
    description: 'Open and read a ticket, to reply or refund.',
    navigates: true,
    annotations: { untrustedContentHint: true },
    inputSchema: Input,
    async execute({ id }, { signal }) {
      // The person is moved only if there is such a ticket.
      const ticket = await queryClient.fetchQuery(ticketQuery(user.id, id))
      signal.throwIfAborted()
      await navigate(`/tickets/${id}`)
      return forAgent(ticket)
    },
  })
}
