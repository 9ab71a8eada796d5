'use client'
import type { McpToolsOptions } from '@toolmount/core'
import { createMcpTools } from '@toolmount/core/binding'
import { useWatched } from './useWatched.js'

/** Offers the named tools of the app's own MCP server while this component is on screen. */
export function useMcpTools(options: McpToolsOptions): void {
  useWatched(createMcpTools, options)
}
