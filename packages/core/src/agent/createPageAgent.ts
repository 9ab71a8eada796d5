import type { Mountable } from '../definition/binding.js'
import { Agent } from './Agent.js'
import type { PageAgent, PageAgentOptions } from './types.js'

/** Gives the app's own assistant the page's tools, in any browser. */
export const createPageAgent = (options?: PageAgentOptions): PageAgent => new Agent(options)

/** A page agent that a component owns. Unmounting it cancels its calls, but forgets no answer. */
export const createOwnedAgent = (
  options?: PageAgentOptions,
): PageAgent & Mountable<PageAgentOptions> => new Agent(options)
