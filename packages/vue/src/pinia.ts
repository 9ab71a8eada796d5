// Pinia is known here only by its shape, so that the package need not depend on it.
import { getCurrentScope, onScopeDispose, type App, type EffectScope, type WatchOptions } from 'vue'
import { retireDeclarations } from './whileShown.js'

interface Store {
  $id: string
  $subscribe(listener: () => void, options: WatchOptions & { detached: boolean }): () => void
}

export interface Pinia {
  /** The effect scope that holds those of its stores. */
  _e?: EffectScope
  /** Its stores by id. */
  _s?: Map<string, Store>
  use(plugin: (context: { store: Store }) => void): unknown
}

/** Calls `listener` with the app's Pinia, whether it is installed already or later on. */
export function onPinia(app: App, listener: (pinia: Pinia) => void): void {
  const globals = app.config.globalProperties as { $pinia?: Pinia }
  if (globals.$pinia) return listener(globals.$pinia)
  Object.defineProperty(globals, '$pinia', {
    configurable: true,
    set(pinia: Pinia) {
      delete globals.$pinia
      globals.$pinia = pinia
      listener(pinia)
    },
  })
}

/** A store keeps its effect scope to itself, but subscribes inside it. */
function scopeOf(store: Store): EffectScope | undefined {
  let scope: EffectScope | undefined
  const onTrack = (): void => void (scope = getCurrentScope())
  store.$subscribe(() => {}, { detached: true, deep: false, onTrack })()
  return scope
}

/** A hot reload runs a store's setup again under another id, and leaves the old one running. */
export function followHotReloads(pinia: Pinia): void {
  const reloaded = new WeakMap<Store, EffectScope>()
  pinia.use(({ store: { $id } }) => {
    const store = $id.startsWith('__hot:') && pinia._s?.get($id.replace('__hot:', ''))
    const first = store && scopeOf(store)
    if (!first) return
    const latest = getCurrentScope()!
    retireDeclarations(reloaded.get(store) ?? first)
    reloaded.set(store, latest)
    // `$dispose` stops only the first.
    first.run(() => onScopeDispose(() => retireDeclarations(latest)))
  })
}
