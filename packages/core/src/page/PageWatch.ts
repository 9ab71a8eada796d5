import { runtime } from '../runtime/runtime.js'
import type { ToolSource } from '../runtime/types.js'
import { harmlessly } from '../shared/harmlessly.js'
import { onActivity } from './activity.js'
import { areRendersHeld } from './heldRenders.js'
import { hasLoaders, watchLoads } from './loading.js'
import { nextFrame } from './nextFrame.js'
import { mountedProviders } from './Provider.js'
import { waitWhile } from './waitWhile.js'
import { watchAnimations } from './watchAnimations.js'
import { watchNavigation } from './watchNavigation.js'
import { yieldToRender } from './yieldToRender.js'

/** A page that animates without pause is never still, so stillness is only tried for so long. */
const MAX_RESTLESS_ROUNDS = 10

export const areHostsSettling = (): boolean => [...runtime.hosts].some((host) => host.isSettling())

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
