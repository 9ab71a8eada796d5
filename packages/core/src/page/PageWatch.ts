// Knows when the page has caught up with a change: its renders, router, animations and data.
import type { RenderWatcher } from '../definition/binding.js'
import { areHostsSettling } from '../runtime/downloads.js'
import { runtime } from '../runtime/runtime.js'
import type { ScopeState, ToolSource } from '../runtime/types.js'
import { harmlessly } from '../shared/harmlessly.js'
import { ancestorsOf, scopesFrom } from './display.js'
import { areRendersHeld } from './heldRenders.js'
import { hasLoaders, watchLoads } from './loading.js'
import { mountedProviders, type Provider } from './Provider.js'
import { clock, timeLimit } from './clock.js'
import { nextFrame, onActivity, USUAL_WAIT_MS, waitWhile, yieldToRender } from './wait.js'

/** A library lets up to two frames pass between the steps of a transition. */
const QUIET_FRAMES = 3
/** For when no frame comes, as under fake timers. */
const MAX_QUIET_MS = 1000
/** A longer animation neither opens nor closes anything. */
const MAX_ANIMATION_MS = 1000

/** The elements that tools depend on and all around them, each with how it is styled now. */
function readStyling(): Map<Element, string> {
  const [host] = runtime.hosts
  const styling = new Map<Element, string>()
  for (const element of host?.visibility.elements() ?? []) {
    for (const each of ancestorsOf(element)) {
      if (styling.has(each)) break
      const attribute = (name: string) => Element.prototype.getAttribute.call(each, name)
      styling.set(each, `${attribute('class')} ${attribute('style')} ${attribute('data-state')}`)
    }
  }
  return styling
}

const isBrief = ({ playState, effect }: Animation): boolean =>
  playState === 'running' && Number(effect?.getComputedTiming().endTime) <= MAX_ANIMATION_MS

const isAnimated = (element: Element): boolean =>
  Element.prototype.getAnimations.call(element).some(isBrief)

/** A dialog is displayed until it has faded out, so the tools are not final before that. */
const watchAnimations: RenderWatcher = () => {
  // jsdom has no animations.
  if (!('getAnimations' in Element.prototype)) return () => false
  let styling = readStyling()
  let framesLeft = 0
  let quietBy = 0

  function countFrame(): void {
    if (--framesLeft) requestAnimationFrame(countFrame)
  }

  return () => {
    if (document.hidden) return false
    const before = styling
    styling = readStyling()
    if ([...styling].some(([each, text]) => before.get(each) !== text || isAnimated(each))) {
      if (!framesLeft) requestAnimationFrame(countFrame)
      framesLeft = QUIET_FRAMES
      quietBy = clock.now() + MAX_QUIET_MS
    }
    return framesLeft > 0 && clock.now() < quietBy
  }
}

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

/** Whether its location comes from the URL, and not from a router in memory or a constant. */
function followsUrl({ scope }: Provider, toolScope?: ScopeState): boolean {
  const { location } = scope.options
  if (location === undefined) return false
  // Every router in memory starts at `/`, so in another root that proves nothing.
  if (location === '/') return !toolScope?.parent || scopesFrom(toolScope).includes(scope)
  return [location, encodeURI(location)].some((path) => routedPath().endsWith(path))
}

/** Returns a check for whether a navigation begun since now has yet to reach the providers. */
function watchNavigation(providers: Provider[], toolScope?: ScopeState): () => boolean {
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

/** A page that animates without pause is never still, so stillness is only tried for so long. */
const MAX_RESTLESS_ROUNDS = 10

/** A watcher that gives no check, or throws, cannot tell. The call goes on without it. */
function startWatcher<Args extends unknown[]>(
  watch: ((done: AbortSignal) => ((...args: Args) => boolean) | undefined) | undefined,
  done: AbortSignal,
  onCannotTell?: () => void,
): (...args: Args) => boolean {
  let check: ((...args: Args) => boolean) | undefined
  harmlessly(() => (check = watch?.(done)))
  if (watch && !check) onCannotTell?.()
  return (...args) => {
    try {
      return !!check?.(...args)
    } catch (error) {
      console.error(error)
      check = undefined
      onCannotTell?.()
      return false
    }
  }
}

/** Inside a test's `act`, React renders only after the call has answered. */
const canRender = (): boolean => process.env.NODE_ENV === 'production' || !areRendersHeld()

/** Follows what the page does from now on. Make it before a handler runs, and `stop` it after. */
export class PageWatch {
  readonly #done = new AbortController()
  readonly #renderChecks: (() => boolean)[]
  readonly #hasLoads = watchLoads()
  readonly #areToolsOnTheirWay: () => boolean
  #hasCrashed = false
  #isBlind = false
  #isUnfinished = false

  constructor(owner: Partial<ToolSource['owner']>, areToolsOnTheirWay = areHostsSettling) {
    this.#areToolsOnTheirWay = areToolsOnTheirWay
    const providers = mountedProviders()
    this.#renderChecks = [
      watchNavigation(providers, owner.scope),
      startWatcher(watchAnimations, this.#done.signal),
      ...[...providers, owner].map(({ watchRender }) =>
        startWatcher(watchRender, this.#done.signal, () => (this.#isBlind = true)),
      ),
    ]
  }

  get isStopped(): boolean {
    return this.#done.signal.aborted
  }

  /** A binding cannot tell whether its renders are done, so the page never counts as loaded. */
  get isBlind(): boolean {
    return this.#isBlind
  }

  /** The last wait ended while the page was still at work. */
  get isUnfinished(): boolean {
    return this.#isUnfinished
  }

  /** A render error removed the component given to `watchForCrash`. It is final once stopped. */
  get hasCrashed(): boolean {
    return this.#hasCrashed
  }

  watchForCrash(source: ToolSource): void {
    const { signal } = this.#done
    const checks = [...mountedProviders(), source.owner].map(({ watchCrash }) =>
      startWatcher(watchCrash, signal),
    )
    let isUnmounted = false
    const look = (): void => {
      // An error after the component has gone is not what removed it.
      if (isUnmounted && !source.mountedAt) return
      isUnmounted = !source.mountedAt
      this.#hasCrashed = checks.some((check) => check(isUnmounted))
    }
    signal.addEventListener('abort', runtime.pageChanges.subscribe(look))
    signal.addEventListener('abort', look)
  }

  /** Waits for renders and routers. Resolves with whether they were done before `isOver` said so. */
  waitForRenders(isOver: () => boolean): Promise<boolean> {
    return this.#waitUntilStill(() => this.#isRendering(), isOver)
  }

  /** Likewise, and also for the components that say that they are loading. */
  async waitForData(isOver: () => boolean): Promise<boolean> {
    const isBusy = (): boolean => this.#isRendering() || this.#hasLoads()
    while (await this.#waitUntilStill(isBusy, isOver)) {
      if (!hasLoaders() || !canRender()) return !this.#isBlind
      // SWR shows cached rows first, and only on the next frame starts to check them.
      await nextFrame()
      await yieldToRender()
      if (!isBusy()) return !this.#isBlind
    }
    return false
  }

  stop(): void {
    this.#done.abort()
  }

  #isRendering(): boolean {
    return this.#renderChecks.some((check) => check())
  }

  async #waitUntilStill(isPageBusy: () => boolean, isOver: () => boolean): Promise<boolean> {
    const isBusy = (): boolean => this.#areToolsOnTheirWay() || (canRender() && isPageBusy())
    const goesOn = (): boolean => !this.isStopped && !isOver()
    let isStill = false
    let isRestless: boolean
    let restlessRounds = 0
    const stop = onActivity(() => (isRestless = true))
    // An effect can set more state, so the page is done only after a round with no change.
    do {
      isRestless = false
      await yieldToRender()
      runtime.reconciler.flushAll()
      if (isBusy()) await waitWhile(() => isBusy() && goesOn())
      else isStill = !isRestless || ++restlessRounds >= MAX_RESTLESS_ROUNDS
    } while (!isStill && goesOn())
    stop()
    runtime.reconciler.flushAll()
    this.#isUnfinished = !isStill && isBusy()
    return !this.#isUnfinished
  }
}

/** Says when the usual wait for the page is over, or `deadline` has passed. */
export const usualLimit = (deadline = Infinity): (() => boolean) =>
  timeLimit(Math.min(deadline - Date.now(), USUAL_WAIT_MS))

/** Waits until the hosts have taken in the current tool list. */
export function waitForHosts(deadline?: number): Promise<void> {
  const isOver = usualLimit(deadline)
  return waitWhile(() => areHostsSettling() && !isOver())
}

/** Call it before a change. Its result waits until the page shows that change, and never rejects. */
export function watchPage(watchRender?: RenderWatcher): (deadline: number) => Promise<void> {
  const page = new PageWatch({ watchRender })
  return async (deadline) => {
    await page.waitForRenders(usualLimit(deadline))
    page.stop()
  }
}
