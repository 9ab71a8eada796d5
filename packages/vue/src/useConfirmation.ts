import type { ConfirmationHandle } from '@toolmount/core'
import { createConfirmation } from '@toolmount/core/binding'
import { onScopeDispose, shallowReactive } from 'vue'
import { useToolRegistry } from './useToolRegistry.js'
import { whileShown } from './whileShown.js'

/** Takes the registry's confirmations while this component is mounted, for the app to draw. */
export function useConfirmation(): Readonly<ConfirmationHandle> {
  const confirmation = createConfirmation(useToolRegistry())
  const { store } = confirmation
  // Setup runs once, so the functions that it takes out of the object go with each later render.
  const handle: ConfirmationHandle = shallowReactive({
    request: undefined,
    approve: () => store.getSnapshot().approve(),
    decline: () => store.getSnapshot().decline(),
  })
  whileShown(confirmation)
  onScopeDispose(
    store.subscribe(() => Object.assign(handle, store.getSnapshot())),
    true,
  )
  return handle
}
