'use client'
import type { Tool } from '@toolmount/core'
import { createToolList, type AnyTool } from '@toolmount/core/binding'
import { useWatched } from './useWatched.js'

/** Offers a list of tools. */
export function useTools<const Inputs extends readonly unknown[]>(tools: {
  readonly [K in keyof Inputs]: Tool<Inputs[K]>
}): void
/** Offers a list whose length may change. Type its tools with `defineTool`. */
export function useTools(tools: readonly Tool[]): void
export function useTools(tools: readonly Tool[]): void {
  useWatched(createToolList, tools as readonly AnyTool[])
}
