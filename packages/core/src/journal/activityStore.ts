import type { Registry, RegistryState } from '../registry.js'
import type { Store } from '../shared/Store.js'
import { journal } from './record.js'
import type { JournalEvent } from './types.js'

export function activityStore(registry: Registry): Store<readonly JournalEvent[]> {
  return {
    subscribe: journal.subscribe,
    getSnapshot: () => (registry as RegistryState).history,
    initial: [],
  }
}
