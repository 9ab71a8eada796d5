import { warnOnce } from '../../shared/warnOnce.js'
import type { Host } from '../attachHost.js'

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
