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

const started = /* @__PURE__ */ new WeakMap<Router, Set<unknown>>()

/** The unfinished `push` and `replace` calls. No hook runs before the app's own async guards. */
function startedBy(router: Router): Set<unknown> {
  let navigations = started.get(router)
  if (navigations) return navigations
  started.set(router, (navigations = new Set()))
  for (const method of ['push', 'replace'] as const) {
    const original = router[method]
    router[method] = (to) => {
      const navigation: Promise<unknown> = original(to).finally(() =>
        navigations.delete(navigation),
      )
      navigations.add(navigation)
      return navigation
    }
  }
  return navigations
}

/** vue-router changes neither its route nor the URL until its guards and lazy routes are done. */
export function watchRouter(router: Router, done: AbortSignal): () => boolean {
  const navigations = startedBy(router)
  const earlier = new Set(navigations)

  // The hooks see what begins elsewhere: back and forward, or a `push` taken off the router before.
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
  return () => !!pending || [...navigations].some((each) => !earlier.has(each))
}
