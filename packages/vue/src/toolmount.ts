import type { ProviderOptions } from '@toolmount/core'
import { createProvider, type RenderWatcher, type RouterWatcher } from '@toolmount/core/binding'
import { effectScope, type App, type Plugin, type VNode } from 'vue'
import { scopeKey } from './owner.js'
import { trackNavigations, type Router } from './trackNavigations.js'
import type { MaybeRefs } from './types.js'
import { watchLoading } from './watchLoading.js'
import { watchOptions } from './watchOptions.js'

export type ToolmountOptions = Pick<ProviderOptions, 'registry'> &
  MaybeRefs<Omit<ProviderOptions, 'registry'>>

function watchApp(app: App): { watchRender: RenderWatcher; watchRouter: RouterWatcher } {
  const watchTree = watchLoading(() => (app._container as { _vnode?: VNode } | null)?._vnode)
  let navigations: (() => unknown[]) | undefined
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
      return () => navigations?.().some((each) => !earlier.includes(each)) || isLoading()
    },
  }
}

/** Sets the registry and location for an app's tools, and makes results wait for vue-router. */
export function toolmount({ registry, ...options }: ToolmountOptions = {}): Plugin<[]> {
  return {
    install(app) {
      const provider = createProvider(undefined, { registry }, watchApp(app))
      app.provide(scopeKey, provider.scope)
      // A server never unmounts its apps, so nothing may be left watching there.
      if (typeof document === 'undefined') return

      const effects = effectScope(true)
      effects.run(() =>
        watchOptions<ProviderOptions>(options, (plain) => provider.update({ ...plain, registry })),
      )
      provider.mount()
      app.onUnmount(() => {
        effects.stop()
        provider.unmount()
      })
    },
  }
}
