'use client'
import { createToolPending } from '@toolmount/core/binding'
import { useMounted } from './useMounted.js'

/** Says that this component is still loading, so that answers wait for it. */
export function useToolPending(pending: boolean): void {
  useMounted(createToolPending, { pending })
}
