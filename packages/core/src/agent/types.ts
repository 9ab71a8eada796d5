import type { Registry } from '../definition/registry.js'
import type { ToolDescriptor } from '../definition/tool.js'
import type { Effect } from '../shared/types.js'

export interface PageAgentOptions {
  /** Limits the agent to the tools of one registry. Default: every tool of the document. */
  registry?: Registry
}

/** A tool as a model provider accepts it. `name` is an alias where the declared one would be refused. */
export interface PageTool extends Omit<ToolDescriptor, 'exposedTo'> {
  effect: Effect
}

export interface PageCallOptions {
  /** Unique to the call. A repeat of a draft or commit on the same record gets the first answer. */
  id?: string
  /** Cancels the call, and closes its confirmation. */
  signal?: AbortSignal
}

/** The way to the page's tools for the app's own assistant, with or without WebMCP. */
export interface PageAgent {
  /** The tools as they are now, sorted by name. Ask again before each step of the model. */
  list(this: void): Promise<PageTool[]>
  /** Takes the input as an object or as JSON text. It never rejects: a failure is an answer. */
  call(this: void, name: string, input?: unknown, options?: PageCallOptions): Promise<unknown>
  /** Tells `listener` when the list changes, until the returned function is called. */
  subscribe(this: void, listener: () => void): () => void
  /** Cancels its pending calls and leaves the page. */
  dispose(this: void): void
}
