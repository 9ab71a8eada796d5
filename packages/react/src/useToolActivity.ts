'use client'
import type { JournalEvent } from '@toolmount/core'
import { activityStore } from '@toolmount/core/binding'
import { useMemo } from 'react'
import { useStore } from './useStore.js'
import { useToolRegistry } from './useToolRegistry.js'

/** The nearest registry's recent events, oldest first. */
export function useToolActivity(): readonly JournalEvent[] {
  const registry = useToolRegistry()
  return useStore(useMemo(() => activityStore(registry), [registry]))
}
