import { mayRefund } from '@toolmount/api/desk'
import { useNavigationTool, useToolContext } from '@toolmount/react'
import { Outlet, useLocation, useNavigate } from 'react-router'
import { ReceiptsFromElsewhere } from '../receipts/ReceiptsFromElsewhere.js'
import { useOpenTicketTool } from '../tickets/useOpenTicketTool.js'
import type { WorkspaceState } from './useWorkspace.js'

const pages = [
  { path: '/', description: 'Tickets' },
  { path: '/help', description: 'Help with this app' },
]

/** The pages of a signed-in user, and the tools that all of them share. */
export function Workspace({ user, team }: WorkspaceState) {
  const { pathname } = useLocation()

  useToolContext({
    name: 'session',
    description: 'Who is signed in, and the page on screen.',
    value: { user: user.name, account: user.account, mayRefund: mayRefund(user), page: pathname },
  })
  useNavigationTool({ pages, navigate: useNavigate() })
  useOpenTicketTool(user)

  return (
    <>
      <ReceiptsFromElsewhere userId={user.id} />
      <Outlet context={{ user, team } satisfies WorkspaceState} />
    </>
  )
}
