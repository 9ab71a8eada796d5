import type { RouterWatcher } from '@toolmount/core/binding'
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

/** A leave guard that takes longer than this is waiting for the person, not for the app. */
const LEAVE_GUARD_MS = 2000

/** Starts a navigation, and gives a check for whether an `onBeforeRouteLeave` is holding it. */
function start(router: Router, navigate: Navigate, to: unknown) {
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
function trackNavigations(router: Router, done: AbortSignal): () => Navigation[] {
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
  done.addEventListener('abort', () => stops.forEach((stop) => stop()))
  return () => (pending ? [...started, pending] : [...started])
}

/** Other libraries, and the app itself, may also have a `$router`. */
const isVueRouter = (router: unknown): router is Router =>
  ['currentRoute', 'resolve', 'push', 'replace', 'beforeEach', 'afterEach', 'onError'].every(
    (member) => member in Object(router),
  )

/** The watchers of the app's vue-router, which may be installed later. */
export function watchRouterOf(app: App): {
  watchRouter: RouterWatcher
  watchRender(this: void): () => boolean
} {
  let navigations: (() => Navigation[]) | undefined
  return {
    watchRouter(done) {
      const { $router } = app.config.globalProperties as { $router?: unknown }
      if (!isVueRouter($router)) return
      const current = (navigations = trackNavigations($router, done))
      return () => current().length > 0
    },
    watchRender() {
      // A navigation that began before the call is not the call's to wait for.
      const earlier = navigations?.() ?? []
      return () => !!navigations?.().some((each) => !earlier.includes(each) && !each.isHeld?.())
    },
  }
}
