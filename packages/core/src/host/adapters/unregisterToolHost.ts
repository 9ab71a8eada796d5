import type { Host } from '../attachHost.js'
import type { ModelContext } from '../ModelContext.js'

/** A host that removes tools by name. Its `clearContext` would wipe other code's tools too. */
export function unregisterToolHost(standard: Host, context: ModelContext): Host {
  async function unregister(name: string): Promise<void> {
    try {
      await context.unregisterTool!(name)
    } catch {
      // A host that also knows the signal has removed the tool already.
    }
  }

  return {
    ...standard,
    async register(tool, signal) {
      const remove = (): void => void unregister(tool.name)
      signal.addEventListener('abort', remove)
      try {
        await standard.register(tool, signal)
      } catch (thrown) {
        // The name may be other code's, and that tool is not ours to remove.
        signal.removeEventListener('abort', remove)
        throw thrown
      }
    },
  }
}
