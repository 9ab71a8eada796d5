'use client'
import type { ToolStatus } from '@toolmount/core'
import { statusStore } from '@toolmount/core/binding'
import { useMemo } from 'react'
import { useStore } from './useStore.js'

/** Follows whether the named tool is registered, and what its calls are doing. */
export function useToolStatus(name: string): ToolStatus {
  return useStore(useMemo(() => statusStore(name), [name]))
}
