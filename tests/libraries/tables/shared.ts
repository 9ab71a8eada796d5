import * as z from 'zod'

export const DEBOUNCE_MS = 60

export const View = z.object({
  status: z.enum(['open', 'closed']).optional(),
  search: z.string().optional(),
  page: z.int().optional(),
})
export const Id = z.object({ id: z.int() })
export const firstView = { status: 'open', search: '', page: 0 }

/** The test sets these before the page loads. */
export const { library, pollMs } = window

export const urlOf = (view) => `/api/tasks?${new URLSearchParams(view)}`

export async function request(url, method = 'GET') {
  const response = await fetch(url, { method })
  if (!response.ok) throw new Error(`The server answered ${response.status}.`)
  return response.json()
}

export const queries = { staleTime: 60_000, retry: 1, retryDelay: 20, refetchInterval: pollMs }
