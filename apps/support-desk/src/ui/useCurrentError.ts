import { useQuery } from '@tanstack/react-query'
import { sessionQuery } from '../api.js'

/**
 * A mutation's error, until the outage that caused it is over. A failed mutation has the session
 * fetched again, so an outage shows there as an error, and its end as a success.
 */
export function useCurrentError(mutation: { error: Error | null; submittedAt: number }) {
  const { isSuccess, errorUpdatedAt } = useQuery({ ...sessionQuery, refetchOnMount: false })
  return isSuccess && errorUpdatedAt >= mutation.submittedAt ? null : mutation.error
}
