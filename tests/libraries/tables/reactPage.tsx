import { QueryClient, QueryClientProvider, useQuery } from '@tanstack/react-query'
import { ToolProvider, useTool, useToolPending } from '@toolmount/react'
import { useEffect, useState } from 'react'
import { createRoot } from 'react-dom/client'
import useSWR, { mutate } from 'swr'
import {
  DEBOUNCE_MS,
  firstView,
  Id,
  library,
  pollMs,
  queries,
  request,
  urlOf,
  View,
} from './shared.js'

const client = new QueryClient({ defaultOptions: { queries } })

const { useTasks, invalidate } = {
  'TanStack Query in React': {
    useTasks(url) {
      const { data, error, fetchStatus } = useQuery({
        queryKey: [url],
        queryFn: () => request(url),
      })
      return { data, error, loading: fetchStatus !== 'idle' }
    },
    invalidate: () => void client.invalidateQueries(),
  },
  SWR: {
    useTasks(url) {
      const options = { refreshInterval: pollMs, dedupingInterval: pollMs ?? 2000 }
      const { data, error, isValidating } = useSWR(url, request, options)
      return { data, error, loading: isValidating }
    },
    invalidate: () => void mutate(() => true),
  },
}[library]

function useDebounced(value) {
  const [debounced, setDebounced] = useState(value)
  useEffect(() => {
    const timer = setTimeout(setDebounced, DEBOUNCE_MS, value)
    return () => clearTimeout(timer)
  }, [value])
  return debounced
}

function Tasks() {
  const [view, setView] = useState(firstView)
  const search = useDebounced(view.search)
  const { data, error, loading } = useTasks(urlOf({ ...view, search }))
  useToolPending(loading || search !== view.search)

  function result() {
    if (error) throw error
    return data
  }
  useTool({
    name: 'show_tasks',
    description: 'Filter, search or page the tasks.',
    inputSchema: View,
    execute: (change) => setView({ ...view, ...change }),
    result,
  })
  useTool({
    name: 'archive_task',
    description: 'Take a task off the list.',
    inputSchema: Id,
    execute: ({ id }) => request(`/api/tasks?id=${id}`, 'DELETE').then(invalidate),
    result,
  })
  return data?.rows.map(({ id, title }) => <li key={id}>{title}</li>)
}

createRoot(document.querySelector('main')).render(
  <QueryClientProvider client={client}>
    <ToolProvider>
      <Tasks />
    </ToolProvider>
  </QueryClientProvider>,
)
