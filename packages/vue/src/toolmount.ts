import type { ProviderOptions, ScopeOptions } from '@toolmount/core'
import {
  attachScope,
  createProvider,
  type RenderWatcher,
  type RouterWatcher,
} from '@toolmount/core/binding'
import { effectScope, type App, type Plugin, type VNode } from 'vue'
import { warnOfVersion } from './internals.js'
import { detachedScopeOf, scopeKey } from './owner.js'
import { followHotReloads, onPinia } from './pinia.js'
import { navigationsOf, startWatchingGuards, withRouter } from './trackNavigations.js'
import type { MaybeRefs } from './types.js'
import { watchLoading } from './watchLoading.js'
import { watchOptions } from './watchOptions.js'

type PlainOptions = ProviderOptions & Pick<ScopeOptions, 'enabled' | 'resetKey'>

export type ToolmountOptions = Pick<PlainOptions, 'registry'> &
  MaybeRefs<Omit<PlainOptions, 'registry'>>

function watchApp(app: App): { watchRender: RenderWatcher; watchRouter: RouterWatcher } {
  const watchTree = watchLoading(() => (app._container as { _vnode?: VNode } | null)?._vnode)
  return {
    watchRender: withRouter(app, watchTree),
    watchRouter() {
      const navigations = navigationsOf(app, startWatchingGuards)
      return navigations && (() => navigations().length > 0)
    },
  }
}

/** The scope of an app's tools and its stores' tools. */
export function toolmount({ registry, ...options }: ToolmountOptions = {}): Plugin<[]> {
  return {
    install(app) {
      const provider = createProvider(undefined, { registry }, watchApp(app))
      app.provide(scopeKey, provider.scope)
      const effects = effectScope(true)
      const follow = (given: object): void =>
        effects.run(() =>
          watchOptions<PlainOptions>(given, (plain) => provider.update({ ...plain, registry })),
        )
      if (typeof document === 'undefined') {
        // A declarative form's markup depends on the switches. The other getters may need a browser.
        follow({ ...options, location: undefined, pending: undefined, resetKey: undefined })
        // A server never unmounts its apps, so nothing may be left watching there.
        return effects.stop()
      }

      follow(options)
      onPinia(app, (pinia) => {
        // The stores that were first used before both plugins were installed.
        if (pinia._e) attachScope(detachedScopeOf(pinia._e), provider.scope)
        if (process.env.NODE_ENV === 'production') return
        if (pinia._e && pinia._s) followHotReloads(pinia)
        else warnOfVersion('A store that is used before `app.use` misses the plugin', 'Pinia')
      })
      provider.mount()
      app.onUnmount(() => {
        effects.stop()
        provider.unmount()
      })
    },
  }
}
