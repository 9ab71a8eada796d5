'use client'
import type { DraftHandle, DraftOptions, Schema } from '@toolmount/core'
import { createDraft } from '@toolmount/core/binding'
import { useMemo, useState } from 'react'
import { useMounted } from './useMounted.js'
import { useStore } from './useStore.js'

type DraftStore = ReturnType<typeof createDraft>['store']
type DraftState = DraftStore['initial']

/** The person's first keystroke can change these, which renders only a component that reads them. */
type Tracked = 'editedByPerson' | 'changes'

function trackReads(
  store: DraftStore,
): DraftStore & { read<Key extends Tracked>(key: Key): DraftState[Key] } {
  const keys = new Set<keyof DraftState>(['values', 'issues', 'unresolved'])
  let shown = store.initial
  return {
    initial: store.initial,
    subscribe: store.subscribe,
    getSnapshot() {
      const next = store.getSnapshot()
      if ([...keys].some((key) => next[key] !== shown[key])) shown = next
      return shown
    },
    read(key) {
      keys.add(key)
      return store.getSnapshot()[key]
    },
  }
}

/** Values that the agent prepares, the person can edit, and either commits. */
export function useDraft<const S extends Schema, Result>(
  options: DraftOptions<S, Result>,
): DraftHandle<S, Result> {
  const { store, edit, revert, discard, commit } = useMounted(
    createDraft,
    options as DraftOptions<Schema>,
  )
  const [tracked] = useState(() => trackReads(store))
  const state = useStore(tracked)
  return useMemo(() => {
    const handle = {
      ...state,
      get editedByPerson() {
        return tracked.read('editedByPerson')
      },
      get changes() {
        return tracked.read('changes')
      },
      edit,
      revert,
      discard,
      commit,
    }
    return handle as DraftHandle<S, Result>
  }, [state, tracked, edit, revert, discard, commit])
}
