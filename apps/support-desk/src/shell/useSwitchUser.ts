import { useMutation, useQueryClient } from '@tanstack/react-query'
import type { User } from '@toolmount/api/desk'
import { sessionQuery, signIn, signOut } from '../api.js'

export const roleNames: Record<User['role'], string> = { lead: 'Team lead', trainee: 'Trainee' }

/** `mutate(userId)` signs in, and `mutate(null)` signs out. */
export function useSwitchUser() {
  const queryClient = useQueryClient()
  return useMutation({
    mutationFn: (userId: string | null) => (userId ? signIn(userId) : signOut()),
    onSuccess: (session) => queryClient.setQueryData(sessionQuery.queryKey, session),
  })
}
