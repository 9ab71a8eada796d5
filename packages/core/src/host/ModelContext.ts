import type { ToolAnnotations } from '../definition/tool.js'
import type { HostedTool } from '../flow/AgentSession.js'
import type { JsonSchema } from '../schema/types.js'

export type { HostedTool }

export type PlatformTool = Omit<HostedTool, 'exposedTo'>

/** What `getTools` lists and `executeTool` takes. */
export interface ToolHandle {
  name: string
  title?: string
  description: string
  /** JSON text before Chrome 155. */
  inputSchema?: JsonSchema | string
  annotations?: ToolAnnotations
  origin?: string
  /** Its document's window, until Chrome 160. */
  window?: Window
  /** Its document's window, from Chrome 160 on. It is `null` once that document has gone. */
  source?: Window | null
}

/** Every generation of the API in one type. No host has all of it. */
export interface ModelContext extends Partial<EventTarget> {
  registerTool?(
    tool: PlatformTool,
    options: { signal: AbortSignal; exposedTo?: readonly string[] },
  ): unknown
  unregisterTool?(name: string): unknown
  provideContext?(context: { tools: PlatformTool[] }): unknown
  clearContext?(): unknown
  waitForToolsUntil?(ready: Promise<unknown>): void
  getTools?(options?: { fromOrigins?: readonly string[] }): Promise<ToolHandle[]>
  executeTool?(
    tool: ToolHandle,
    input: object,
    options?: { signal?: AbortSignal },
  ): Promise<unknown>
  /** The mark of `@mcp-b/webmcp-polyfill`. */
  __isWebMCPPolyfill?: boolean
  /** The host that `@mcp-b/global` wraps. */
  native?: ModelContext
}
