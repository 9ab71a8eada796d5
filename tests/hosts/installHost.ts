import { cleanupWebMCPPolyfill, initializeWebMCPPolyfill } from '@mcp-b/webmcp-polyfill'
import { installWebMCP } from '@w3c/webmcp-polyfill'
import { onTestFinished } from 'vitest'
import { detectHost } from '../../packages/core/src/host/detectHost.js'
import { setAgentHost } from '../support/agent.js'

const native = Object.getOwnPropertyDescriptor(Document.prototype, 'modelContext')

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

/** MCP-B's polyfill takes arguments as JSON text. */
function sendTextArguments(context) {
  setAgentHost({
    getTools: () => context.getTools(),
    executeTool: (tool, input, options) =>
      context.executeTool(tool, JSON.stringify(input), options),
  })
}

/** Makes the real `@mcp-b/webmcp-polyfill` the page's host until the test ends. */
export function installPolyfill() {
  initializeWebMCPPolyfill()
  const context = document.modelContext
  sendTextArguments(context)
  removeAfterTest(cleanupWebMCPPolyfill)
  return { context }
}

/** Makes the real `@w3c/webmcp-polyfill` the page's host until the test ends. */
export function installW3cPolyfill() {
  installWebMCP()
  setAgentHost(undefined)
  removeAfterTest(() => delete Document.prototype.modelContext)
  return { context: document.modelContext }
}

/** Makes the real `@mcp-b/global` the page's host, around its own polyfill or native WebMCP. */
export async function installMcpBGlobal({ aroundNative = false } = {}) {
  window.__webModelContextOptions = { autoInitialize: false }
  const { cleanupWebModelContext, initializeWebModelContext } = await import('@mcp-b/global')
  if (aroundNative) Object.defineProperty(Document.prototype, 'modelContext', native)
  // Vitest's page is a frame, whose transport would log each message that no client hears.
  initializeWebModelContext({ transport: { iframeServer: false } })
  const context = document.modelContext
  if (aroundNative) setAgentHost(undefined)
  else sendTextArguments(context)
  removeAfterTest(() => {
    cleanupWebModelContext()
    cleanupWebMCPPolyfill()
    delete Document.prototype.modelContext
  })
  return { context }
}

export const polyfills = [
  ['@w3c/webmcp-polyfill', installW3cPolyfill],
  ['@mcp-b/webmcp-polyfill', installPolyfill],
  ['@mcp-b/global', () => installMcpBGlobal()],
  ['@mcp-b/global around native WebMCP', () => installMcpBGlobal({ aroundNative: true })],
]
