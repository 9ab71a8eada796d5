'use client'
import type { AvailableTool, AvailableToolsOptions } from '@toolmount/core'
import { availableToolsStore } from '@toolmount/core/binding'
import { useMemo } from 'react'
import { useStore } from './useStore.js'

/** Follows the tools of the page and its frames, for an assistant inside the page to call. */
export function useAvailableTools(options?: AvailableToolsOptions): readonly AvailableTool[] {
  const origins = options?.fromOrigins?.join(' ')
  return useStore(useMemo(() => availableToolsStore(origins), [origins]))
}
