import type { ToolContextOptions } from '@toolmount/core'
import { PageContext } from '@toolmount/core/internal'
import { toValue, type MaybeRefOrGetter } from 'vue'
import type { MaybeRefs } from './types.js'
import { useMounted } from './useMounted.js'

/** Tells the agent what this component shows, as a section of `get_page_context`. */
export function useToolContext(options: MaybeRefOrGetter<MaybeRefs<ToolContextOptions>>): void {
  useMounted(
    (_, scope) => new PageContext(scope),
    // The value is read only when the agent asks, so its changes cost nothing.
    () => ({ ...toValue(options), value: () => toValue(toValue(options).value) }),
  )
}
