import type { Schema } from '@toolmount/core'
import { createTool } from '@toolmount/core/binding'
import type { MaybeRefOrGetter } from 'vue'
import type { ReactiveTool } from './types.js'
import { useWatched } from './useWatched.js'

/** Offers a tool while this component is on screen, or until the current effect scope stops. */
export function useTool<const I extends Schema, const O extends Schema, V = unknown>(
  tool: MaybeRefOrGetter<ReactiveTool<I, O, V>>,
): void {
  useWatched(createTool, tool)
}
