import { ToolProvider, ToolScope, useTool, useToolStatus } from '@toolmount/react'
import { lazy, startTransition, StrictMode, Suspense, useState } from 'react'
import { TicketsPage } from './TicketsPage'

const ReportPage = lazy(() => import('./ReportPage'))

function Status() {
  return <p>{useToolStatus('ping').registered ? 'Agent ready' : 'No agent'}</p>
}

function Pages() {
  const [page, setPage] = useState('tickets')
  useTool({ name: 'ping', description: 'Changes nothing.', effect: 'draft', execute() {} })
  useTool({
    name: 'open_report',
    description: 'Opens the report.',
    inputSchema: { type: 'object', properties: { transition: { type: 'boolean' } } },
    execute: ({ transition }) =>
      transition ? startTransition(() => setPage('report')) : setPage('report'),
  })
  return (
    <main>
      <Status />
      <Suspense fallback="Loading">
        {page === 'tickets' ? <TicketsPage /> : <ReportPage />}
      </Suspense>
    </main>
  )
}

export function App() {
  return (
    <StrictMode>
      <ToolProvider>
        <ToolScope resetKey="ada">
          <Pages />
        </ToolScope>
      </ToolProvider>
    </StrictMode>
  )
}
