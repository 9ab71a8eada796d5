import { useQueryClient } from '@tanstack/react-query'
import type { User } from '@toolmount/api/desk'
import { ToolError, useTool } from '@toolmount/react'
import { useNavigate } from 'react-router'
import * as z from 'zod'
import { ticketQuery } from '../api.js'

const Input = z.object({ id: z.int().positive().describe('Its number') })

/** Unlike `open_page`, it finds out whether there is such a ticket before it moves the person. */
export function useOpenTicketTool(user: User) {
  const queryClient = useQueryClient()
  const navigate = useNavigate()

  useTool({
    name: 'open_ticket',
    description: 'Open a ticket, to read it or refund its order.',
    effect: 'draft',
    inputSchema: Input,
    async execute({ id }, { signal }) {
      await queryClient.fetchQuery(ticketQuery(user.id, id))
      signal.throwIfAborted()
      const path = `/tickets/${id}`
      await navigate(path)
      if (location.pathname !== path) {
        throw new ToolError(
          'conflict',
          'The person has unsent edits on this page and is being asked whether to leave it.',
        )
      }
      return { opened: id, next: 'get_ticket' }
    },
  })
}
