import { nextTask } from '../page/clock.js'
import type { Host } from './attachHost.js'
import { listLimit } from './listLimit.js'
import { browserList } from './ListMeter.js'
import type { ModelContext } from './ModelContext.js'

/** The standard API. Each adapter changes only what its host does differently. */
const standardHost = (context: ModelContext): Host => ({
  register: ({ exposedTo, ...tool }, signal) => context.registerTool!(tool, { signal, exposedTo }),
  agent: 'browser',
  // Chrome 150 to 152 look the same as later versions until a call comes with no signal.
  hold: (result, release) => void result.then(nextTask).then(release),
})

const olderHosts = (): Promise<typeof import('./olderHosts.js')> => import('./olderHosts.js')

/** Tells the generation of a host by its methods, and loads an adapter only for an older one. */
async function hostFor(context: ModelContext): Promise<Host> {
  const host = standardHost(context)
  if (!context.registerTool) {
    return (await olderHosts()).provideContextHost(host, context)
  }
  if (context.unregisterTool) {
    return (await olderHosts()).unregisterToolHost(host, context)
  }
  if (!context.getTools) {
    return (await olderHosts()).registerOnlyHost(host)
  }
  if (context.__isWebMCPPolyfill) {
    return (await olderHosts()).polyfillHost(host)
  }
  // `@mcp-b/global` wraps the host that it finds or, if there is none, that polyfill.
  if (context.native?.__isWebMCPPolyfill) {
    return (await olderHosts()).wrappedPolyfillHost(host)
  }
  return host
}

/** The browser's host, behind the app's limit if it has set one. */
export async function adapt(context: ModelContext): Promise<Host> {
  const host = browserList.watch(await hostFor(context))
  return listLimit.decorate?.(host) ?? host
}
