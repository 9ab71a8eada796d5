import { resolveTools } from '../declare/resolveTools.js'
import type { Registry } from '../definition/registry.js'
import type { JournalEvent } from '../journal/types.js'
import { runtime } from '../runtime/runtime.js'
import type { RegistryState } from '../runtime/types.js'
import type { Store } from '../shared/types.js'

export function activityStore(registry: Registry): Store<readonly JournalEvent[]> {
  return {
    subscribe(listener) {
      resolveTools()
      return runtime.events.subscribe(listener)
    },
    getSnapshot: () => (registry as RegistryState).history,
    initial: [],
  }
}
