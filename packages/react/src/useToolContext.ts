'use client'
import type { ToolContextOptions } from '@toolmount/core'
import { createToolContext } from '@toolmount/core/binding'
import { useMounted } from './useMounted.js'

/** Tells the agent what this component shows, as a section of `get_page_context`. */
export function useToolContext(options: ToolContextOptions): void {
  useMounted(createToolContext, options)
}
