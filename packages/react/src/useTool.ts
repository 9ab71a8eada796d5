'use client'
import type { Schema, Tool } from '@toolmount/core'
import { createTool, type AnyTool } from '@toolmount/core/binding'
import { useWatched } from './useWatched.js'

/** Offers a tool while this component is on screen. It causes no render. */
export function useTool<const I extends Schema, const O extends Schema, V = unknown>(
  tool: Tool<I, O, V>,
): void {
  useWatched(createTool, tool as AnyTool)
}
