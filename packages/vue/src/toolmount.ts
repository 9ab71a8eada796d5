import type { ProviderOptions, ScopeOptions } from '@toolmount/core'
import {
  attachScope,
  createProvider,
  type RenderWatcher,
  type RouterWatcher,
} from '@toolmount/core/binding'
import { effectScope, type App, type Plugin, type VNode } from 'vue'
import { detachedScopeOf, scopeKey } from './owner.js'
import { followHotReloads, onPinia } from './pinia.js'
import { trackNavigations, type Navigation, type Router } from './trackNavigations.js'
import type { MaybeRefs } from './types.js'
import { watchLoading } from './watchLoading.js'
import { watchOptions } from './watchOptions.js'

type PlainOptions = ProviderOptions & Pick<ScopeOptions, 'enabled' | 'resetKey'>

export type ToolmountOptions = Pick<PlainOptions, 'registry'> &
  MaybeRefs<Omit<PlainOptions, 'registry'>>

function watchApp(app: App): { watchRender: RenderWatcher; watchRouter: RouterWatcher } {
  const watchTree = watchLoading(() => (app._container as { _vnode?: VNode } | null)?._vnode)
  let navigations: (() => Navigation[]) | undefined
  return {
    watchRouter(done) {
      const { $router } = app.config.globalProperties as { $router?: Router }
      const current = (navigations = $router && trackNavigations($router, done))
      return current && (() => current().length > 0)
    },
    watchRender(done) {
      // A navigation that began before the call is not the call's to wait for.
      const earlier = navigations?.() ?? []
      const isLoading = watchTree(done)
      return () =>
        navigations?.().some((each) => !earlier.includes(each) && !each.isHeld?.()) || isLoading()
    },
  }
}

/** The scope of an app's tools and its stores' tools. It also makes results wait for vue-router. */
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
        attachScope(detachedScopeOf(pinia._e), provider.scope)
        if (process.env.NODE_ENV !== 'production') followHotReloads(pinia)
      })
      provider.mount()
      app.onUnmount(() => {
        effects.stop()
        provider.unmount()
      })
    },
  }
}
