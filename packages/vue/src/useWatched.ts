import { createProvider, type Mountable, type Owner } from '@toolmount/core/binding'
import type { App } from 'vue'
import { owningComponent } from './owner.js'
import { watchRouterOf } from './trackNavigations.js'
import { useMounted } from './useMounted.js'

/** The apps whose router has a provider to watch it. */
export const watchedApps = /* @__PURE__ */ new WeakSet<App>()

/** `useMounted` for tools that report on the page. With no plugin, they have the router watched. */
export function useWatched<Options>(
  create: (owner: Owner) => Mountable<Options>,
  options: unknown,
): void {
  useMounted(create, options)
  const app = owningComponent()?.appContext.app
  // A tree that Vue's `render` mounted has no app.
  if (!app || watchedApps.has(app)) return
  watchedApps.add(app)
  const provider = createProvider(undefined, {}, watchRouterOf(app))
  provider.mount()
  app.onUnmount(() => provider.unmount())
}
