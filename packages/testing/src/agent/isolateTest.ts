import type { RegistryState } from '@toolmount/core/internal'
import { journal, rateWindows, unresolvedCommits } from '@toolmount/core/internal/host'
import { shareWhileUsed } from './shareWhileUsed.js'

/**
 * The tests of a file share one document. Unless its memory of calls ends with the last agent, the
 * next test would meet this one's rate limits, and join a commit that a mock never finished.
 */
export const isolateTest = shareWhileUsed(() => {
  const used = new Set<RegistryState>()
  const unsubscribe = journal.subscribe((_, registry) => used.add(registry))
  return () => {
    unsubscribe()
    used.forEach((registry) => rateWindows.delete(registry))
    unresolvedCommits.clear()
  }
})
