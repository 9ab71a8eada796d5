import type { AnyTool, Confirmation, Lifetime } from '../definition/tool.js'
import type { MaybePromise } from '../shared/types.js'

/** What is used of the official SDK's `Client`. */
export interface McpClient {
  readonly transport?: object
  listTools(params?: { cursor?: string }): Promise<{ tools: object[]; nextCursor?: string }>
  callTool(params: { name: string }): Promise<object>
}

type Arguments = Record<string, unknown>

/** These get the agent's input together with the bound arguments. */
export interface McpToolGuards {
  authorize?(input: Arguments): MaybePromise<boolean | string>
  confirm?(input: Arguments): MaybePromise<string | Confirmation>
}

/** One of the server's tools. Any option of a tool takes the place of what the server says. */
export interface McpToolEntry extends Partial<Omit<AnyTool, keyof McpToolGuards>>, McpToolGuards {
  /** Arguments that the screen fixes. While one is `undefined`, the tool is not listed. */
  bind?: Arguments
}

export interface McpToolsOptions extends Lifetime {
  /** Connected by the app. Without one, no tool is listed. */
  client: McpClient | null | undefined
  /** The tools to offer, by their names on the server. */
  tools: Record<string, McpToolEntry>
}

/** A tool as the server lists it. */
export interface ServerTool {
  name: string
  title?: string
  description?: string
  inputSchema: Arguments
  annotations?: { title?: string; readOnlyHint?: boolean }
}
