import type { ToolContextOptions } from '@toolmount/core'
import { createToolContext } from '@toolmount/core/binding'
import { ref, toValue, type MaybeRefOrGetter } from 'vue'
import type { MaybeRefs } from './types.js'
import { useMounted } from './useMounted.js'

/** Tells the agent what this component shows, as a section of `get_page_context`. */
export function useToolContext(options: MaybeRefOrGetter<MaybeRefs<ToolContextOptions>>): void {
  useMounted(
    createToolContext,
    // Read only when the agent asks, so changes cost nothing. `ref` unwraps the refs inside it.
    () => ({ ...toValue(options), value: () => ref(toValue(toValue(options).value)).value }),
  )
}
