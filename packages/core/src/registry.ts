import { Declaration } from './declare/Declaration.js'
import type { JournalEvent } from './journal/types.js'
import type { Schema } from './schema/types.js'
import type { AnyTool, Confirmer, RateLimit, Tool } from './types.js'

export interface RegistryOptions {
  /** Shows confirmations. Default: the built-in dialog. */
  confirm?: Confirmer
  /** How long the person has to answer. Default: 45 000. */
  confirmTimeoutMs?: number
  /** Receives every journal event. An error here harms no call. */
  onEvent?(event: JournalEvent): unknown
  /** Adds `input` and `result` to call events. Off by default, as they may hold personal data. */
  recordValues?: boolean
  /** The limit for each tool that sets none of its own. */
  rateLimit?: RateLimit
  /** Chooses what the agent reads when a handler throws anything but a `ToolError`. */
  formatError?(thrown: unknown): string
}

export interface Registry {
  /** Declares a tool outside any component, until `signal` aborts or the result is called. */
  register<const I extends Schema, const O extends Schema>(
    tool: Tool<I, O>,
    options?: { signal?: AbortSignal },
  ): () => void
}

/** A registry as the core sees it. Every `Registry` is one. */
export interface RegistryState extends Registry {
  options: RegistryOptions
  history: readonly JournalEvent[]
}

/** Holds the settings and the journal for a group of tools. */
export function createRegistry(options: RegistryOptions = {}): Registry {
  const registry: RegistryState = {
    options,
    history: [],
    register(tool, { signal } = {}) {
      const declaration = new Declaration({ options: { registry }, depth: 0 })
      const remove = (): void => {
        signal?.removeEventListener('abort', remove)
        declaration.unmount()
      }
      declaration.update(tool as AnyTool)
      if (!signal?.aborted) declaration.mount()
      signal?.addEventListener('abort', remove)
      return remove
    },
  }
  return registry
}

export const defaultRegistry = /* @__PURE__ */ createRegistry() as RegistryState
