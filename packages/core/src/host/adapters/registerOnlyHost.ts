import { messageOf } from '../../shared/values.js'
import type { Host } from '../attachHost.js'

const isDuplicate = (thrown: unknown): boolean =>
  (thrown as Error | undefined)?.name === 'InvalidStateError' ||
  /already|duplicate|exists|in use|taken/i.test(messageOf(thrown))

/**
 * A host with only `registerTool` may ignore the signal, and then keeps each tool for ever. What it
 * keeps still works: a call goes to whichever declaration owns the name, or is `unavailable`.
 */
export function registerOnlyHost(standard: Host): Host {
  /** The last descriptor that the host took for each name, as JSON. */
  const taken = new Map<string, string>()

  return {
    ...standard,
    async register(tool, signal) {
      const text = JSON.stringify(tool)
      try {
        await standard.register(tool, signal)
        taken.set(tool.name, text)
      } catch (cause) {
        const kept = taken.get(tool.name)
        if (!kept || !isDuplicate(cause)) throw cause
        if (kept === text) return
        throw new Error(
          'this host cannot replace a tool, so agents still see its earlier description and schema.',
          { cause },
        )
      }
    },
  }
}
