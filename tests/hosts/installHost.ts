import { cleanupWebMCPPolyfill, initializeWebMCPPolyfill } from '@mcp-b/webmcp-polyfill'
import { onTestFinished } from 'vitest'
import { detectHost } from '../../packages/core/src/host/detectHost.js'
import { setAgentHost } from '../support/agent.js'

// Importing this file takes native WebMCP away. Each test file has a document of its own.
delete Document.prototype.modelContext

function removeAfterTest(remove) {
  onTestFinished(() => {
    remove()
    // Or the next test would begin on this one's host.
    detectHost()
  })
}

/** Makes a stand-in the page's host until the test ends. */
export function installHost(standIn) {
  standIn.on.modelContext = standIn.context
  setAgentHost(standIn.agent)
  removeAfterTest(() => delete standIn.on.modelContext)
  return standIn
}

/** Makes the real `@mcp-b/webmcp-polyfill` the page's host until the test ends. */
export function installPolyfill() {
  initializeWebMCPPolyfill()
  const context = document.modelContext
  setAgentHost({
    getTools: () => context.getTools(),
    executeTool: (tool, input, options) =>
      context.executeTool(tool, JSON.stringify(input), options),
  })
  removeAfterTest(cleanupWebMCPPolyfill)
  return { context }
}
