import { QueryCache, QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { ToolError } from '@toolmount/react'
import { createBrowserRouter } from 'react-router'
import { RouterProvider } from 'react-router/dom'
import { sessionQuery } from './api.js'
import { CrashPage } from './shell/CrashPage.js'
import { NotFoundPage } from './shell/NotFoundPage.js'
import { Shell } from './shell/Shell.js'
import { TicketListPage } from './tickets/TicketListPage.js'

export function createDesk() {
  const queryClient: QueryClient = new QueryClient({
    // A tool's call should fail at once and say why, not wait for the network to return.
    defaultOptions: {
      queries: { retry: false, networkMode: 'always', staleTime: 5000 },
      mutations: { networkMode: 'always' },
    },
    queryCache: new QueryCache({
      onError(error) {
        if (error instanceof ToolError && error.code === 'signed_out') {
          void queryClient.invalidateQueries(sessionQuery)
        }
      },
    }),
  })

  const router = createBrowserRouter([
    {
      Component: Shell,
      ErrorBoundary: CrashPage,
      hydrateFallbackElement: <></>,
      children: [
        { index: true, Component: TicketListPage },
        {
          path: 'tickets/:id',
          lazy: { Component: async () => (await import('./tickets/TicketPage.js')).TicketPage },
        },
        {
          path: 'help',
          lazy: { Component: async () => (await import('./help/HelpPage.js')).HelpPage },
        },
        { path: '*', Component: NotFoundPage },
      ],
    },
  ])

  const app = (
    <QueryClientProvider client={queryClient}>
      <RouterProvider router={router} />
    </QueryClientProvider>
  )
  return { app, router }
}
