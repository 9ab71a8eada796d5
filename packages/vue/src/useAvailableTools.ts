import type { AvailableTool, AvailableToolsOptions } from '@toolmount/core'
import { availableToolsStore } from '@toolmount/core/binding'
import { computed, toValue, type ComputedRef, type MaybeRefOrGetter } from 'vue'
import type { MaybeRefs } from './types.js'
import { useStore } from './useStore.js'

/** Follows the tools of the page and its frames, for an assistant inside the page to call. */
export function useAvailableTools(
  options?: MaybeRefOrGetter<MaybeRefs<AvailableToolsOptions> | undefined>,
): ComputedRef<readonly AvailableTool[]> {
  const origins = computed(() => toValue(toValue(options)?.fromOrigins)?.join(' '))
  return useStore(() => availableToolsStore(origins.value))
}
