interface Target {
  redirectedFrom?: Target
}

/** The part of vue-router that is used here, so that the package need not depend on it. */
export interface Router {
  beforeEach(guard: (to: Target) => void): () => void
  afterEach(hook: (to: Target) => void): () => void
  onError(handler: (error: unknown, to: Target) => void): () => void
}

/** vue-router changes neither its route nor the URL until a lazy route has loaded. */
export function watchRouter(router: Router, done: AbortSignal): () => boolean {
  let pending: Target | undefined
  const origin = (to: Target): Target => to.redirectedFrom ?? to
  const end = (to: Target): void => {
    if (pending === origin(to)) pending = undefined
  }
  const stops = [
    router.beforeEach((to) => void (pending = origin(to))),
    router.afterEach(end),
    router.onError((error, to) => {
      end(to)
      // The router logs an error only while it has no handler.
      console.error(error)
    }),
  ]
  done.addEventListener('abort', () => stops.forEach((stop) => stop()))
  return () => !!pending
}
