import { mayRefund, type TicketFilter } from '@toolmount/api/desk'
import { useToolContext } from '@toolmount/react'
import { useState } from 'react'
import { Outlet, useLocation } from 'react-router'
import { useOpenTicketTool } from '../tickets/useOpenTicketTool.js'
import type { WorkspaceState } from './useWorkspace.js'

/** The pages of a signed-in user, and the tools that all of them share. */
export function Workspace({ user }: Pick<WorkspaceState, 'user'>) {
  const [filter, setFilter] = useState<TicketFilter>({})
  const { pathname } = useLocation()

  useToolContext({
    name: 'session',
    description:
      'Who is signed in, and the page on screen. Tickets are listed at /, help is at /help.',
    value: { user: user.name, account: user.account, mayRefund: mayRefund(user), page: pathname },
  })
  useOpenTicketTool(user)

  return <Outlet context={{ user, filter, setFilter } satisfies WorkspaceState} />
}
