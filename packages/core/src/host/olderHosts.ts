// The earlier generations of the API, and the polyfills. Each changes only what its host does differently.
import { messageOf } from '../shared/values.js'
import { warnOnce } from '../shared/warnOnce.js'
import type { Host } from './attachHost.js'
import type { ModelContext, PlatformTool } from './ModelContext.js'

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

/** `@mcp-b/webmcp-polyfill`, which lives in the page and knows no other document. */
export const polyfillHost = (standard: Host): Host => ({
  ...standard,
  register({ exposedTo, ...tool }, signal) {
    // It refuses a tool with `exposedTo`, which the page's own agents can still use.
    if (process.env.NODE_ENV !== 'production' && exposedTo?.length) {
      warnOnce(`"${tool.name}" is offered to this page only: exposedTo needs native WebMCP.`)
    }
    return standard.register(tool, signal)
  },
  // Its caller resumes within the same task and may list the tools at once. Subscribing just after
  // the polyfill has, releases the tool when the result is safe and the caller has yet to see it.
  hold: (result, release) => queueMicrotask(() => void result.then(release)),
})

/** The wrapper's promises make a result safe after 3 microtasks, and give it to the caller after 7. */
const WRAPPER_MICROTASKS = 5

/** `@mcp-b/global`, around that polyfill. */
export const wrappedPolyfillHost = (standard: Host): Host => ({
  ...polyfillHost(standard),
  hold(result, release) {
    let waited = result
    for (let count = 1; count < WRAPPER_MICROTASKS; count++) waited = waited.then()
    void waited.then(release)
  },
})
