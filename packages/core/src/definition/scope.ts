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
}
