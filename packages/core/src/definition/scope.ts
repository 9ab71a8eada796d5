import { warnOnce } from '../shared/warnOnce.js'
import type { Registry } from './registry.js'
import type { Lifetime } from './tool.js'

export interface ScopeOptions extends Lifetime {
  /** For the tools beneath that set none of their own. */
  exposedTo?: readonly string[]
  /** Closes the scope when it aborts. */
  signal?: AbortSignal
  /** While it is open and displayed, the `draft` and `commit` tools outside it are not listed. */
  modal?: boolean
}

export interface ProviderOptions {
  registry?: Registry
  /** The pathname of the page on screen. Default: the browser's URL. */
  location?: string
  /** True while the router is loading a navigation. Results and an agent's commits wait for it. */
  pending?: boolean
  /**
   * While it is off, no tool beneath is listed and agents' pending calls end. Drafts stay, and the
   * person can commit them. It is read as `enabled` is.
   */
  agents?: boolean
}

/** A switch that is left out is on. One that is `undefined`, as `user?.isAdmin` can be, is off. */
export function isOn(
  options: { enabled?: boolean; agents?: boolean; name?: string },
  key: 'enabled' | 'agents' = 'enabled',
): boolean {
  if (!(key in options)) return true
  if (process.env.NODE_ENV !== 'production' && options[key] === undefined) {
    const subject = options.name ? `"${options.name}"` : 'A scope, provider or draft'
    warnOnce(`${subject} is off, because its \`${key}\` is undefined. Pass a boolean.`)
  }
  return !!options[key]
}
