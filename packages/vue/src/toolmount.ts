import type { ProviderOptions } from '@toolmount/core'
import { Provider } from '@toolmount/core/internal'
import { effectScope, type App, type Plugin, type VNode } from 'vue'
import { scopeKey } from './owner.js'
import type { MaybeRefs } from './types.js'
import { watchLoading } from './watchLoading.js'
import { watchOptions } from './watchOptions.js'
import { watchRouter, type Router } from './watchRouter.js'

export type ToolmountOptions = Pick<ProviderOptions, 'registry'> &
  MaybeRefs<Omit<ProviderOptions, 'registry'>>

function createProvider(app: App): Provider {
  const watchTree = watchLoading(() => (app._container as { _vnode?: VNode } | null)?._vnode)
  return new Provider(undefined, {}, (done) => {
    const router = (app.config.globalProperties as { $router?: Router }).$router
    const isNavigating = router && watchRouter(router, done)
    const isLoading = watchTree(done)
    return () => isNavigating?.() || isLoading()
  })
}

/** Sets the registry and location for an app's tools, and makes results wait for vue-router. */
export function toolmount({ registry, ...options }: ToolmountOptions = {}): Plugin<[]> {
  return {
    install(app) {
      const provider = createProvider(app)
      provider.update({ registry })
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
