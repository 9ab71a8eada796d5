import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query'
import { ToolError } from '@toolmount/react'
import { lastUserKey, sessionQuery } from './api.js'

export const recheckMs = 5000

const hasCode = (error: unknown, ...codes: string[]) =>
  error instanceof ToolError && codes.includes(error.code)
const isOutage = (error: unknown) => hasCode(error, 'network', 'server_error', 'rate_limited')

export function createQueryClient() {
  const recheckSession = () => void queryClient.invalidateQueries(sessionQuery)

  const queryClient: QueryClient = new QueryClient({
    defaultOptions: {
      // A tool's call should fail at once and say why, not wait for the network to return.
      queries: {
        retry: false,
        networkMode: 'always',
        staleTime: 5000,
        refetchOnReconnect: true,
        // An outage can end without the browser noticing that there was one.
        refetchInterval: ({ state }) => (isOutage(state.error) ? recheckMs : false),
      },
      mutations: { networkMode: 'always' },
    },
    queryCache: new QueryCache({
      onError(error) {
        if (hasCode(error, 'signed_out', 'wrong_user')) recheckSession()
      },
    }),
    // A change of user may have gone through though its reply was lost.
    mutationCache: new MutationCache({ onError: recheckSession }),
  })

  addEventListener('storage', ({ key }) => {
    if (key === lastUserKey) recheckSession()
  })
  return queryClient
}
