import { createScopeState, type UpdatableScope } from '../declare/scope.js'
import type {
  CrashWatcher,
  Mountable,
  Owner,
  RenderWatcher,
  RouterWatcher,
} from '../definition/binding.js'
import type { ProviderOptions } from '../definition/scope.js'
import { runtime } from '../runtime/runtime.js'
import type { ScopeState } from '../runtime/types.js'

export interface PageWatchers {
  watchRender?: RenderWatcher
  watchCrash?: CrashWatcher
  watchRouter?: RouterWatcher
}

const mounted = /* @__PURE__ */ runtime.part('providers', () => new Set<Provider>())

export const mountedProviders = (): Provider[] => [...mounted]

/** A tool's `owner` may know of a router that no provider does. */
export const isNavigating = (owner?: Pick<Owner, 'isNavigating'>): boolean =>
  [...mounted].some((provider) => provider.isNavigating) || !!owner?.isNavigating?.()

/** The scope at an app's root: it names the registry and location, and knows of pending work. */
export class Provider implements Mountable<ProviderOptions> {
  readonly scope: UpdatableScope
  readonly watchRender?: RenderWatcher
  readonly watchCrash?: CrashWatcher
  readonly #watchRouter?: RouterWatcher
  #isRouterBusy?: () => boolean
  #stop?: () => void

  constructor(parent: ScopeState, options: ProviderOptions, watchers: PageWatchers) {
    this.scope = createScopeState(parent, options, parent.depth)
    this.watchRender = watchers.watchRender
    this.watchCrash = watchers.watchCrash
    this.#watchRouter = watchers.watchRouter
  }

  /** The router is between two pages. */
  get isNavigating(): boolean {
    return !!(this.scope.options.pending || this.#isRouterBusy?.())
  }

  update(options: ProviderOptions): void {
    this.scope.update(options)
  }

  mount(): void {
    if (this.#stop || typeof document === 'undefined') return
    mounted.add(this)
    const done = new AbortController()
    // A page with no agent leaves its router alone.
    const watch = (): void => {
      if (runtime.hosts.size) this.#isRouterBusy ??= this.#watchRouter?.(done.signal)
    }
    const unsubscribe = runtime.pageChanges.subscribe(watch)
    watch()
    this.#stop = () => {
      unsubscribe()
      done.abort()
    }
  }

  unmount(): void {
    mounted.delete(this)
    this.#stop?.()
    this.#stop = this.#isRouterBusy = undefined
  }
}
