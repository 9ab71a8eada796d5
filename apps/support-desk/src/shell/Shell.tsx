import { useQuery } from '@tanstack/react-query'
import { ToolProvider, ToolScope, type Registry } from '@toolmount/react'
import { Link, NavLink, ScrollRestoration, useLocation } from 'react-router'
import { sessionQuery } from '../api.js'
import { LazyAssistant } from '../assistant/LazyAssistant.js'
import { QueryStatus } from '../ui/QueryStatus.js'
import { AgentPanel } from './AgentPanel.js'
import { SignInPage } from './SignInPage.js'
import { UserMenu } from './UserMenu.js'
import { Workspace } from './Workspace.js'

export function Shell({ registry }: { registry: Registry }) {
  const { pathname } = useLocation()
  const session = useQuery(sessionQuery)
  const { user, demoUsers = [], hasAssistant } = session.data ?? {}

  return (
    <ToolProvider registry={registry} location={pathname}>
      <header className="top-bar">
        <Link to="/" className="brand">
          <img src="/logo.svg" alt="" width={28} height={28} />
          Harbour Desk
        </Link>
        {user && (
          <>
            <nav aria-label="Main">
              <NavLink to="/">Tickets</NavLink>
              <NavLink to="/help">Help</NavLink>
            </nav>
            <UserMenu user={user} demoUsers={demoUsers} />
          </>
        )}
      </header>
      <div className="columns">
        <main tabIndex={-1}>
          {!session.data && <QueryStatus query={session} />}
          {user === null && <SignInPage demoUsers={demoUsers} />}
          {user && (
            // Signing out or switching user ends every call and draft beneath this scope.
            <ToolScope resetKey={user.id}>
              <Workspace key={user.id} user={user} />
            </ToolScope>
          )}
        </main>
        {user && hasAssistant && <LazyAssistant key={user.id} userId={user.id} />}
        <AgentPanel key={`panel:${user?.id}`} />
      </div>
      <ScrollRestoration />
    </ToolProvider>
  )
}
