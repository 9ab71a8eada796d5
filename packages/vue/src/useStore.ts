import type { Store } from '@toolmount/core/binding'
import { computed, shallowRef, watch, type ComputedRef } from 'vue'
import { whileShown } from './whileShown.js'

/** Follows a store from mount on, so that hydration sees what the server saw. */
export function useStore<State>(create: () => Store<State>): ComputedRef<State> {
  const store = computed(create)
  const state = shallowRef(store.value.initial)
  const read = (): void => void (state.value = store.value.getSnapshot())
  let unsubscribe: (() => void) | undefined

  function mount(): void {
    if (typeof document === 'undefined') return
    unsubscribe?.()
    unsubscribe = store.value.subscribe(read)
    read()
  }
  function unmount(): void {
    unsubscribe?.()
    unsubscribe = undefined
  }

  watch(store, () => unsubscribe && mount())
  whileShown({ mount, unmount })
  return computed(() => state.value)
}
