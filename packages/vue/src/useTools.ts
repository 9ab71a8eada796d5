import { createToolList } from '@toolmount/core/binding'
import type { MaybeRefOrGetter } from 'vue'
import type { ReactiveTool } from './types.js'
import { useWatched } from './useWatched.js'

/** Offers a list of tools. */
export function useTools<const Inputs extends readonly unknown[]>(tools: {
  readonly [K in keyof Inputs]: ReactiveTool<Inputs[K]>
}): void
/** Offers a list whose length may change. Type its tools with `defineTool`. */
export function useTools(tools: MaybeRefOrGetter<readonly ReactiveTool[]>): void
export function useTools(tools: unknown): void {
  useWatched(createToolList, tools)
}
