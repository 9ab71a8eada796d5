import type { Schema } from '../schema/types.js'
import type { Tool } from './tool.js'

/** Types a tool outside a component. */
export function defineTool<const I extends Schema, const O extends Schema, V = unknown>(
  tool: Tool<I, O, V>,
): Tool<I, O, V> {
  return tool
}
