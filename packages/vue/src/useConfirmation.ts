import type { ConfirmationHandle } from '@toolmount/core'
import { createConfirmation } from '@toolmount/core/binding'
import { onScopeDispose, shallowReactive } from 'vue'
import { useToolRegistry } from './useToolRegistry.js'
import { whileShown } from './whileShown.js'

/** Takes the registry's confirmations while this component is mounted, for the app to draw. */
export function useConfirmation(): Readonly<ConfirmationHandle> {
  const confirmation = createConfirmation(useToolRegistry())
  const { store } = confirmation
  const handle = shallowReactive({ ...store.initial })
  whileShown(confirmation)
  onScopeDispose(
    store.subscribe(() => Object.assign(handle, store.getSnapshot())),
    true,
  )
  return handle
}
