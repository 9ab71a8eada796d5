import type { Schema } from '../schema/types.js'
import type { Tool } from './tool.js'

/** Types a tool outside a component. */
export function defineTool<const I extends Schema, const O extends Schema>(
  tool: Tool<I, O>,
): Tool<I, O> {
  return tool
}
