import type { Registry } from '../registry.js'
import { differ } from '../shared/values.js'
import type { Presence } from '../types.js'
import { refreshAll } from './reconcile.js'

export interface ScopeOptions extends Presence {
  /** A change ends the calls beneath the scope and drops its drafts: the account's id, say. */
  resetKey?: string | number | bigint | boolean | null
  /** For the tools beneath that set none of their own. */
  exposedTo?: readonly string[]
  /** Closes the scope when it aborts. */
  signal?: AbortSignal
}

export interface ProviderOptions {
  registry?: Registry
  /** The router's pathname. Default: the browser's URL. */
  location?: string
  /** True while the router is loading a navigation. Results wait for it to end. */
  pending?: boolean
}

/** A provider or a `<ToolScope>`. It has no life of its own: declarations read it. */
export interface Scope {
  parent?: Scope
  depth: number
  options: ScopeOptions & ProviderOptions
  /** How often it has been switched off or reset, for a draft that was hidden at the time. */
  endings?: number
}

const KEYS = [
  'enabled',
  'route',
  'resetKey',
  'exposedTo',
  'signal',
  'registry',
  'location',
] as const

export const createScope = (parent: Scope | undefined, options: ScopeOptions): Scope => ({
  parent,
  options,
  depth: (parent?.depth ?? 0) + 1,
})

const ends = (before: ScopeOptions, { enabled = true, resetKey, signal }: ScopeOptions): boolean =>
  (!enabled && enabled !== before.enabled) ||
  !Object.is(resetKey, before.resetKey) ||
  (!!before.signal?.aborted && signal !== before.signal)

export function updateScope(scope: Scope, options: Scope['options']): void {
  if (differ(scope.options, options, KEYS)) refreshAll()
  if (ends(scope.options, options)) scope.endings = (scope.endings ?? 0) + 1
  scope.options = options
  // One shared function: adding it again does nothing, and it keeps no scope alive.
  options.signal?.addEventListener('abort', refreshAll)
}
