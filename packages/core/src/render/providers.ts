import type { Mountable } from '../declare/Declaration.js'
import { updateScope, type ProviderOptions, type Scope } from '../declare/scope.js'

/**
 * How a binding reports on its framework. It is called just before a handler runs, and returns a
 * check for whether renders begun since then are unfinished. `done` aborts when the wait is over.
 */
export type RenderWatcher = (done: AbortSignal) => () => boolean

export const providers = /* @__PURE__ */ new Set<Provider>()

/** The scope at an app's root: it names the registry and location, and knows of pending renders. */
export class Provider implements Mountable<ProviderOptions> {
  readonly scope: Scope
  readonly watchRender: RenderWatcher

  constructor(parent: Scope | undefined, options: ProviderOptions, watchRender: RenderWatcher) {
    this.scope = { parent, options, depth: parent?.depth ?? 0 }
    this.watchRender = watchRender
  }

  update(options: ProviderOptions): void {
    updateScope(this.scope, options)
  }

  mount(): void {
    if (typeof document !== 'undefined') providers.add(this)
  }

  unmount(): void {
    providers.delete(this)
  }
}
