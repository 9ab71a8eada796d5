import { harmlessly } from '../../shared/harmlessly.js'
import type { Host } from '../attachHost.js'
import type { ModelContext, PlatformTool } from '../ModelContext.js'

/** The first API takes the whole list each time, so it also replaces what other code provided. */
export function provideContextHost(standard: Host, context: ModelContext): Host {
  const tools = new Set<PlatformTool>()
  const provide = (): unknown =>
    tools.size || !context.clearContext
      ? context.provideContext!({ tools: [...tools] })
      : context.clearContext()

  return {
    ...standard,
    async register(tool, signal) {
      const remove = (): unknown => tools.delete(tool) && provide()
      signal.addEventListener('abort', () => harmlessly(remove))
      tools.add(tool)
      try {
        await provide()
      } catch (thrown) {
        // Left in the list, a refused tool would take every later one down with it.
        harmlessly(remove)
        throw thrown
      }
    },
  }
}
