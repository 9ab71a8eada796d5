import type { Provider } from './providers.js'

let traversals = 0
let traversing = false
let observing = false

/** `history.back()` returns before anything has happened, and no event says that it was called. */
function observeTraversals(): void {
  if (observing) return
  observing = true
  window.addEventListener('popstate', () => (traversing = false))
  for (const method of ['back', 'forward', 'go'] as const) {
    const original = history[method]
    history[method] = (delta?: number) => {
      traversals++
      traversing = true
      original.call(history, delta)
    }
  }
}

/** The part of the URL that a router turns into its pathname, in history or hash mode. */
const routedPath = (): string => location.pathname + (/^#\/[^?#]*/.exec(location.hash)?.[0] ?? '')

/** Returns a check for whether a navigation begun since now has yet to reach the providers. */
export function watchNavigation(providers: Provider[]): () => boolean {
  observeTraversals()
  const before = { traversals, path: routedPath() }
  const checks = providers.map(({ scope }) => {
    const { location } = scope.options
    const lags = (): boolean =>
      location !== undefined && scope.options.location === location && routedPath() !== before.path
    return () => scope.options.pending || lags()
  })
  return () => (traversing && traversals > before.traversals) || checks.some((check) => check())
}
