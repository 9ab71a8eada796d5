import { useMutation, useQueryClient } from '@tanstack/react-query'
import type { User } from '@toolmount/api/desk'
import { sessionQuery, signIn, signOut } from '../api.js'
import { useCurrentError } from '../ui/useCurrentError.js'

export const roleNames: Record<User['role'], string> = { lead: 'Team lead', trainee: 'Trainee' }

export interface SwitchProps {
  demoUsers: User[]
  /** Signs that user in, or with `null` signs out. */
  switchTo(userId: string | null): void
}

export function useSwitchUser(currentId: string | null) {
  const queryClient = useQueryClient()
  const change = useMutation({
    // One at a time, or the page could end with one user's name and another's cookie.
    scope: { id: 'session' },
    mutationFn: (userId: string | null) => (userId ? signIn(userId) : signOut()),
    async onSuccess(session) {
      await queryClient.cancelQueries(sessionQuery)
      queryClient.setQueryData(sessionQuery.queryKey, session)
    },
  })
  const error = useCurrentError(change)
  return { switchTo: change.mutate, error: change.variables === currentId ? null : error }
}
