import { runtime } from '../runtime/runtime.js'
import type { ScopeState } from '../runtime/types.js'
import { timeLimit, USUAL_WAIT_MS } from './clock.js'
import type { Provider } from './Provider.js'

interface Traversals {
  count: number
  pending: boolean
}

/** `history.back()` returns before anything has happened, and no event says that it was called. */
function observeTraversals(): Traversals {
  const traversals = { count: 0, pending: false }
  window.addEventListener('popstate', () => (traversals.pending = false))
  for (const method of ['back', 'forward', 'go'] as const) {
    const original = history[method]
    history[method] = (delta?: number) => {
      traversals.count++
      traversals.pending = true
      original.call(history, delta)
    }
  }
  return traversals
}

/** The part of the URL that a router turns into its pathname, in history or hash mode. */
export const routedPath = (): string =>
  location.pathname + (/^#\/[^?#]*/.exec(location.hash)?.[0] ?? '')

const isWithin = (inner: ScopeState | undefined, outer: ScopeState): boolean =>
  !!inner && (inner === outer || isWithin(inner.parent, outer))

/** Whether its location comes from the URL, and not from a router in memory or a constant. */
function followsUrl({ scope }: Provider, toolScope?: ScopeState): boolean {
  const { location } = scope.options
  if (location === undefined) return false
  // Every router in memory starts at `/`, so in another root that proves nothing.
  if (location === '/') return !toolScope?.parent || isWithin(toolScope, scope)
  return [location, encodeURI(location)].some((path) => routedPath().endsWith(path))
}

/** Returns a check for whether a navigation begun since now has yet to reach the providers. */
export function watchNavigation(providers: Provider[], toolScope?: ScopeState): () => boolean {
  const traversals = runtime.part('traversals', observeTraversals)
  const before = { traversals: traversals.count, path: routedPath() }
  const followers = providers
    .filter((provider) => followsUrl(provider, toolScope))
    .map(({ scope }) => ({ scope, location: scope.options.location }))

  const isTraversing = (): boolean => traversals.pending && traversals.count > before.traversals
  const isLagging = (): boolean =>
    routedPath() !== before.path &&
    followers.length > 0 &&
    followers.every(({ scope, location }) => scope.options.location === location)

  // Either sign can last for ever, as when there is no page to go back to.
  let isStale: (() => boolean) | undefined
  return () => {
    if (providers.some(({ scope }) => scope.options.pending)) return true
    if (!isTraversing() && !isLagging()) return false
    isStale ??= timeLimit(USUAL_WAIT_MS)
    return !isStale()
  }
}
