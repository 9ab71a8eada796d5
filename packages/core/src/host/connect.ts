// The entry to all that only an agent needs: describing tools, publishing them and the call flow.
import { attachHost } from './attachHost.js'
import type { ModelContext } from './ModelContext.js'

/** Offers the document's tools to the browser, until the returned function is called. */
export function connect(context: ModelContext): () => void {
  return attachHost({
    register: ({ exposedTo, ...tool }, signal) =>
      context.registerTool!(tool, { signal, exposedTo }),
  })
}
