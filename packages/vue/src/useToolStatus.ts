import type { ToolStatus } from '@toolmount/core'
import { statusStore } from '@toolmount/core/binding'
import { computed, toValue, type ComputedRef, type MaybeRefOrGetter } from 'vue'
import { useStore } from './useStore.js'

export type ToolStatusRefs = Pick<ToolStatus, 'cancel'> & {
  [K in Exclude<keyof ToolStatus, 'cancel'>]: ComputedRef<ToolStatus[K]>
}

/** Follows whether the named tool is registered, and what its calls are doing. */
export function useToolStatus(name: MaybeRefOrGetter<string>): ToolStatusRefs {
  const status = useStore(() => statusStore(toValue(name)))
  return {
    supported: computed(() => status.value.supported),
    registered: computed(() => status.value.registered),
    error: computed(() => status.value.error),
    running: computed(() => status.value.running),
    progress: computed(() => status.value.progress),
    cancel: () => status.value.cancel(),
  }
}
