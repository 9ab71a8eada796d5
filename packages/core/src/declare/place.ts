import type { Placement, RegistryState, ScopeState } from '../runtime/types.js'
import { differIn } from '../shared/values.js'
import { matchRoute } from './matchRoute.js'

/** Adds one level of options to the scopes above it. The outermost scope names a registry. */
export function place(options: ScopeState['options'], parent?: ScopeState): Placement {
  const outer = parent
    ? place(parent.options, parent.parent)
    : ({
        location: location.pathname,
        params: {},
        resetKeys: '',
        routeParams: '',
        resets: 0,
      } as Placement)
  const { enabled = true, agents = true, route, resetKey, signal } = options
  const path = options.location ?? outer.location
  const params = route === undefined ? route : matchRoute(route, path)
  // With its type, since 1 and '1' are different keys.
  const key = resetKey === undefined ? '' : JSON.stringify([typeof resetKey, `${resetKey}`])
  return {
    registry: (options.registry as RegistryState | undefined) ?? outer.registry,
    location: path,
    params: params ? { ...outer.params, ...params } : outer.params,
    exposedTo: options.exposedTo ?? outer.exposedTo,
    closedBy:
      outer.closedBy ??
      (!enabled || signal?.aborted ? 'scope' : params === null ? 'route' : undefined),
    barsAgents: outer.barsAgents || !agents,
    resetKeys: outer.resetKeys + key,
    routeParams: outer.routeParams + (params ? JSON.stringify(params) : ''),
    resets: outer.resets + (parent?.resets ?? 0),
  }
}

/** The one rule for when the account or record behind a tool has changed or gone. */
export const hasEnded = (before: Placement, now: Placement): boolean =>
  differIn(before, now, ['resetKeys', 'routeParams', 'resets']) ||
  (!!now.closedBy && !before.closedBy)
