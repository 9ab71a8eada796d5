import { defaultRegistry, type RegistryState } from '../registry.js'
import { matchRoute } from './matchRoute.js'
import type { Scope } from './scope.js'

/** Where a declaration stands: the sum of every scope above it. */
export interface Placement {
  registry: RegistryState
  location: string
  params: Record<string, string>
  exposedTo?: readonly string[]
  closedBy?: 'scope' | 'route'
  /** The `resetKey`s above, as text. */
  account: string
  /** The route parameters matched above, as text. */
  subject: string
}

export function place(options: Scope['options'], parent?: Scope): Placement {
  const outer: Placement = parent
    ? place(parent.options, parent.parent)
    : {
        registry: defaultRegistry,
        location: location.pathname,
        params: {},
        account: '',
        subject: '',
      }
  const { enabled = true, route, resetKey, signal } = options
  const path = options.location ?? outer.location
  const params = route === undefined ? route : matchRoute(route, path)
  return {
    registry: (options.registry as RegistryState | undefined) ?? outer.registry,
    location: path,
    params: params ? { ...outer.params, ...params } : outer.params,
    exposedTo: options.exposedTo ?? outer.exposedTo,
    closedBy:
      outer.closedBy ??
      (!enabled || signal?.aborted ? 'scope' : params === null ? 'route' : undefined),
    account: outer.account + (resetKey === undefined ? '' : `${typeof resetKey}:${resetKey}\0`),
    subject: outer.subject + (params ? JSON.stringify(params) : ''),
  }
}
