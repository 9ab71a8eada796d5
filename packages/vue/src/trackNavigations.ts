import type { RenderWatcher } from '@toolmount/core/binding'
import type { App } from 'vue'
import { warnOfVersion } from './internals.js'

/** An unfinished navigation. */
interface Navigation {
  /** A leave guard is keeping it, so it may not end until the person has answered. */
  isHeld?(): boolean
}

interface Target extends Navigation {
  redirectedFrom?: Target
}

interface Matched {
  /** `leaveGuards` is not public. Without it, a call only waits longer. */
  matched: { leaveGuards?: Set<unknown> }[]
}

type Navigate = (to: unknown) => Promise<unknown>

/** The part of vue-router that is used here, so that the package need not depend on it. */
interface Router {
  currentRoute: { value: Matched }
  resolve(to: unknown): Matched
  push: Navigate
  replace: Navigate
  beforeEach(guard: (to: Target) => void): () => void
  afterEach(hook: (to: Target) => void): () => void
  onError(handler: (error: unknown, to: Target) => void): () => void
}

type Start = (
  router: Router,
  navigate: Navigate,
  to: unknown,
) => Navigation & { finished: Promise<unknown> }

const startPlainly: Start = (_, navigate, to) => ({ finished: navigate(to) })

/** A leave guard that takes longer than this is waiting for the person, not for the app. */
const LEAVE_GUARD_MS = 2000

/** Starts a navigation, and gives a check for whether an `onBeforeRouteLeave` is holding it. */
export const startWatchingGuards: Start = (router, navigate, to) => {
  const { matched } = router.currentRoute.value
  if (process.env.NODE_ENV !== 'production' && matched.some((record) => !record.leaveGuards)) {
    warnOfVersion('A leave guard that asks the person looks like a slow page', 'vue-router')
  }
  // The outermost page's guards run last, and the router lists them as soon as it is called.
  const guards = matched.find(
    (record) => record.leaveGuards?.size && !router.resolve(to).matched.includes(record),
  )?.leaveGuards
  let heldFrom = guards ? Date.now() + LEAVE_GUARD_MS : Infinity
  const notePassed = (): void => void (heldFrom = Infinity)
  guards?.add(notePassed)
  try {
    return { finished: navigate(to), isHeld: () => Date.now() > heldFrom }
  } finally {
    guards?.delete(notePassed)
  }
}

/**
 * Returns a function that lists the unfinished navigations. vue-router changes neither its route
 * nor the URL until its guards and lazy routes are done.
 */
function trackNavigations(router: Router, app: App, start: Start): () => Navigation[] {
  // No hook runs before the app's own async guards, so the two methods are wrapped.
  const started = new Set<Navigation>()
  const unwraps = (['push', 'replace'] as const).map((method) => {
    const original = router[method]
    const wrapped: Navigate = (to) => {
      const navigation = start(router, original, to)
      started.add(navigation)
      return navigation.finished.finally(() => started.delete(navigation))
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
  app.onUnmount(() => stops.forEach((stop) => stop()))
  return () => (pending ? [...started, pending] : [...started])
}

const trackers = /* @__PURE__ */ new WeakMap<App, () => Navigation[]>()

/**
 * Lists the unfinished navigations of the app's vue-router, from the first call until it unmounts.
 * That call is the plugin's, if there is one. Only it brings the code for leave guards.
 */
export function navigationsOf(app: App, start = startPlainly): (() => Navigation[]) | undefined {
  const { $router } = app.config.globalProperties as { $router?: Partial<Router> }
  // Other libraries, and the app itself, may also have a `$router`.
  if (!trackers.has(app) && $router?.currentRoute && $router.beforeEach) {
    trackers.set(app, trackNavigations($router as Router, app, start))
  }
  return trackers.get(app)
}

/** Adds the router to what `watchRender` waits for. */
export const withRouter =
  (app: App, watchRender: RenderWatcher): RenderWatcher =>
  (done) => {
    const navigations = navigationsOf(app)
    // A navigation that began before the call is not the call's to wait for.
    const earlier = navigations?.() ?? []
    const isAwaited = (each: Navigation): boolean => !earlier.includes(each) && !each.isHeld?.()
    const isLoading = watchRender(done)
    return isLoading && (() => navigations?.().some(isAwaited) || isLoading())
  }
