import { useQuery } from '@tanstack/react-query'
import { ToolProvider, ToolScope, type Registry } from '@toolmount/react'
import { useLayoutEffect, useRef } from 'react'
import { Link, NavLink, ScrollRestoration, useLocation } from 'react-router'
import { sessionQuery } from '../api.js'
import { AssistantButton, AssistantPane } from '../assistant/AssistantPane.js'
import { Notice } from '../ui/Notice.js'
import { QueryStatus } from '../ui/QueryStatus.js'
import { AgentNotes } from './AgentNotes.js'
import { LeftUnsent } from './LeftUnsent.js'
import { SignInPage } from './SignInPage.js'
import { UserMenu } from './UserMenu.js'
import { useSwitchUser } from './useSwitchUser.js'
import { Workspace } from './Workspace.js'

export function Shell({ registry }: { registry: Registry }) {
  const { pathname } = useLocation()
  const session = useQuery(sessionQuery)
  const { user, team = [], demoUsers = [], assistant } = session.data ?? {}
  const { switchTo, error } = useSwitchUser(user?.id ?? null)

  // Above the assistant on a phone it is this that scrolls, and the router resets only the window.
  const page = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => void (page.current!.scrollTop = 0), [pathname])

  return (
    <ToolProvider registry={registry} location={pathname}>
      <div className="desk">
        <header className="top-bar">
          <Link to="/" className="brand">
            <img src="/logo.svg" alt="" width={28} height={28} />
            <span>Harbour Desk</span>
          </Link>
          {user && (
            <>
              <nav aria-label="Main">
                <NavLink to="/">Tickets</NavLink>
                <NavLink to="/help">Help</NavLink>
              </nav>
              {assistant && <AssistantButton userId={user.id} />}
              <UserMenu user={user} demoUsers={demoUsers} switchTo={switchTo} />
            </>
          )}
        </header>
        <div className="page" ref={page}>
          <main tabIndex={-1}>
            {!session.data && <QueryStatus query={session} />}
            {error && <Notice tone="error">{error.message}</Notice>}
            <LeftUnsent user={user} />
            {user === null && <SignInPage demoUsers={demoUsers} switchTo={switchTo} />}
            {user && (
              // Signing out or switching user ends every call and draft beneath this scope.
              <ToolScope resetKey={user.id}>
                <Workspace key={user.id} user={user} team={team} />
              </ToolScope>
            )}
          </main>
          <AgentNotes key={user?.id} />
        </div>
        {user && assistant && <AssistantPane key={user.id} userId={user.id} {...assistant} />}
      </div>
      <ScrollRestoration />
    </ToolProvider>
  )
}
