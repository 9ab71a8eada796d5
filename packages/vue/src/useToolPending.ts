import { createToolPending } from '@toolmount/core/binding'
import type { MaybeRefOrGetter } from 'vue'
import { useMounted } from './useMounted.js'

/** Says that this component is still loading, so that answers wait for it. */
export function useToolPending(pending: MaybeRefOrGetter<boolean>): void {
  useMounted(createToolPending, { pending })
}
