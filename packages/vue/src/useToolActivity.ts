import type { JournalEvent } from '@toolmount/core'
import { activityStore } from '@toolmount/core/binding'
import type { ComputedRef } from 'vue'
import { useStore } from './useStore.js'
import { useToolRegistry } from './useToolRegistry.js'

/** The registry's recent events, oldest first. */
export function useToolActivity(): ComputedRef<readonly JournalEvent[]> {
  const registry = useToolRegistry()
  return useStore(() => activityStore(registry))
}
