'use client'
import type { ConfirmationHandle } from '@toolmount/core'
import { createConfirmation } from '@toolmount/core/binding'
import { useMemo } from 'react'
import { useCommitEffect } from './useMounted.js'
import { useStore } from './useStore.js'
import { useToolRegistry } from './useToolRegistry.js'

/** Takes the registry's confirmations while this component is mounted, for the app to draw. */
export function useConfirmation(): ConfirmationHandle {
  const registry = useToolRegistry()
  const confirmation = useMemo(() => createConfirmation(registry), [registry])
  useCommitEffect(() => {
    confirmation.mount()
    return () => confirmation.unmount()
  }, [confirmation])
  return useStore(confirmation.store)
}
