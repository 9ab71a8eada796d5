import type { Host } from '../attachHost.js'
import type { ModelContext, PlatformTool } from '../ModelContext.js'

/** The first API takes the whole list each time, so it also replaces what other code provided. */
export function provideContextHost(standard: Host, context: ModelContext): Host {
  const tools = new Set<PlatformTool>()
  const provide = (): unknown =>
    tools.size || !context.clearContext
      ? context.provideContext!({ tools: [...tools] })
      : context.clearContext()

  async function remove(tool: PlatformTool): Promise<void> {
    try {
      if (tools.delete(tool)) await provide()
    } catch (error) {
      console.error('[toolmount]', error)
    }
  }

  return {
    ...standard,
    async register(tool, signal) {
      signal.addEventListener('abort', () => void remove(tool))
      tools.add(tool)
      try {
        await provide()
      } catch (thrown) {
        // Left in the list, a refused tool would take every later one down with it.
        void remove(tool)
        throw thrown
      }
    },
  }
}
