import { QueryClient, QueryClientProvider, useQuery } from '@tanstack/react-query'
import * as nine from '@tanstack/react-table'
import { fromTanStackTable, ToolProvider, useListTool } from '@toolmount/react'
import { createElement, StrictMode, useState } from 'react'
import { Admin, Resource } from 'react-admin'
import { createRoot } from 'react-dom/client'
import { BrowserRouter } from 'react-router'
import * as eight from 'react-table-8'
import AdminTasks from './AdminTasks'
import AntTasks from './AntTasks'
import { allTasks, draw, NO_TASKS, version8, version9 } from './inMemory'
import { loadTasks, taskOptions } from './tasks'
import UrlTasks from './UrlTasks'

const client = new QueryClient({ defaultOptions: { queries: { retry: false } } })
const onOpen = (task) => (document.title = task.title)

function InMemory({ useTable, makeOptions }) {
  const [options] = useState(makeOptions)
  const { data = NO_TASKS, error, fetchStatus, refetch } = useQuery(allTasks)
  const table = useTable({ ...options, data })
  useListTool({
    ...taskOptions(onOpen, refetch),
    model: fromTanStackTable(table, () => ({ loading: fetchStatus !== 'idle', error })),
  })
  return draw(createElement, table)
}

const dataProvider = {
  async getList(_, { filter, sort, pagination }) {
    const { rows, total } = await loadTasks({
      filters: filter,
      sort: { by: sort.field, descending: sort.order === 'DESC' },
      page: pagination.page,
    })
    return { data: rows, total }
  },
}

const pages = {
  'TanStack Table 8': (
    <InMemory useTable={eight.useReactTable} makeOptions={() => version8(eight)} />
  ),
  'TanStack Table 9': <InMemory useTable={nine.useTable} makeOptions={() => version9(nine)} />,
  'TanStack Table 9 in the URL': (
    <BrowserRouter>
      <UrlTasks onOpen={onOpen} />
    </BrowserRouter>
  ),
  'Ant Design': <AntTasks onOpen={onOpen} />,
  'react-admin': (
    <Admin dataProvider={dataProvider} queryClient={client} disableTelemetry>
      <Resource name="tasks" list={<AdminTasks onOpen={onOpen} />} />
    </Admin>
  ),
}

createRoot(document.querySelector('main')).render(
  <StrictMode>
    <QueryClientProvider client={client}>
      <ToolProvider>{pages[window.library]}</ToolProvider>
    </QueryClientProvider>
  </StrictMode>,
)
