'use client'
import type { Store } from '@toolmount/core/binding'
import { useSyncExternalStore } from 'react'

export function useStore<State>(store: Store<State>): State {
  return useSyncExternalStore(store.subscribe, store.getSnapshot, () => store.initial)
}
