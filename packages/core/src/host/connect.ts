// The entry to all that only an agent needs: describing tools, publishing them and the call flow.
import { attachHost, type HostedTool } from './attachHost.js'

export interface ModelContext {
  registerTool(
    tool: Omit<HostedTool, 'exposedTo'>,
    options: { signal: AbortSignal; exposedTo?: readonly string[] },
  ): unknown
}

/** Offers the document's tools to the browser, until the returned function is called. */
export function connect(context: ModelContext): () => void {
  return attachHost({
    register: ({ exposedTo, ...tool }, signal) => context.registerTool(tool, { signal, exposedTo }),
  })
}
