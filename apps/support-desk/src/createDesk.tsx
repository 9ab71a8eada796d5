import { QueryClientProvider } from '@tanstack/react-query'
import { createRegistry } from '@toolmount/react'
import { createBrowserRouter } from 'react-router'
import { RouterProvider } from 'react-router/dom'
import { createQueryClient } from './createQueryClient.js'
import { HelpPage } from './help/HelpPage.js'
import { TicketListPage } from './list/TicketListPage.js'
import { CrashPage } from './shell/CrashPage.js'
import { NotFoundPage } from './shell/NotFoundPage.js'
import { Shell } from './shell/Shell.js'
import { TicketPage } from './tickets/TicketPage.js'

export function createDesk() {
  const registry = createRegistry()

  const router = createBrowserRouter([
    {
      element: <Shell registry={registry} />,
      ErrorBoundary: CrashPage,
      // The pages are small, so they come in one download and each of them opens offline.
      children: [
        { index: true, Component: TicketListPage },
        { path: 'tickets/:id', Component: TicketPage },
        { path: 'help', Component: HelpPage },
        { path: '*', Component: NotFoundPage },
      ],
    },
  ])

  const app = (
    <QueryClientProvider client={createQueryClient()}>
      <RouterProvider router={router} />
    </QueryClientProvider>
  )
  return { app, router, registry }
}
