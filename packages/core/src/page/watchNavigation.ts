import { runtime } from '../runtime/runtime.js'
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
const routedPath = (): string => location.pathname + (/^#\/[^?#]*/.exec(location.hash)?.[0] ?? '')

/** Returns a check for whether a navigation begun since now has yet to reach the providers. */
export function watchNavigation(providers: Provider[]): () => boolean {
  const traversals = runtime.part('traversals', observeTraversals)
  const before = { traversals: traversals.count, path: routedPath() }
  const checks = providers.map(({ scope }) => {
    const { location } = scope.options
    const lags = (): boolean =>
      location !== undefined && scope.options.location === location && routedPath() !== before.path
    return () => scope.options.pending || lags()
  })
  return () =>
    (traversals.pending && traversals.count > before.traversals) || checks.some((check) => check())
}
