interface Target {
  redirectedFrom?: Target
}

type Navigate = (to: unknown) => Promise<unknown>

/** The part of vue-router that is used here, so that the package need not depend on it. */
export interface Router {
  push: Navigate
  replace: Navigate
  beforeEach(guard: (to: Target) => void): () => void
  afterEach(hook: (to: Target) => void): () => void
  onError(handler: (error: unknown, to: Target) => void): () => void
}

/**
 * Returns a function that lists the unfinished navigations. vue-router changes neither its route
 * nor the URL until its guards and lazy routes are done.
 */
export function trackNavigations(router: Router, done: AbortSignal): () => unknown[] {
  // No hook runs before the app's own async guards, so the two methods are wrapped.
  const started = new Set<Promise<unknown>>()
  const unwraps = (['push', 'replace'] as const).map((method) => {
    const original = router[method]
    const wrapped: Navigate = (to) => {
      const navigation: Promise<unknown> = original(to).finally(() => started.delete(navigation))
      started.add(navigation)
      return navigation
    }
    router[method] = wrapped
    return () => router[method] === wrapped && (router[method] = original)
  })

  // The hooks see what begins elsewhere: back and forward, or a `push` taken off the router before.
  let pending: Target | undefined
  const origin = (to: Target): Target => to.redirectedFrom ?? to
  const end = (to: Target): void => {
    if (pending === origin(to)) pending = undefined
  }
  const stops = [
    ...unwraps,
    router.beforeEach((to) => void (pending = origin(to))),
    router.afterEach(end),
    router.onError((error, to) => {
      end(to)
      // The router logs an error only while it has no handler.
      console.error(error)
    }),
  ]
  done.addEventListener('abort', () => stops.forEach((stop) => stop()))
  return () => (pending ? [...started, pending] : [...started])
}
