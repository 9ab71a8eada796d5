import { followActivations, type ToolActivation } from '../host/followActivations.js'

/**
 * Calls `listener` when the browser says that an agent has invoked a tool or cancelled its call,
 * until the returned function is called.
 */
export function onToolActivation(listener: (activation: ToolActivation) => void): () => void {
  if (typeof document === 'undefined') return () => {}
  return followActivations(listener)
}
