'use client'
import type { DraftHandle, DraftOptions, Schema } from '@toolmount/core'
import { createDraft } from '@toolmount/core/binding'
import { useMemo, useState } from 'react'
import { useMounted } from './useMounted.js'
import { useStore } from './useStore.js'

type DraftStore = ReturnType<typeof createDraft>['store']

/** The person's first keystroke flips `editedByPerson`, which renders only a component that reads it. */
function trackReads(store: DraftStore): DraftStore & { readEdited(): boolean } {
  let isRead = false
  let shown = store.initial
  return {
    initial: store.initial,
    subscribe: store.subscribe,
    getSnapshot() {
      const next = store.getSnapshot()
      const keys = ['values', 'issues', 'unresolved'] as const
      if (isRead || keys.some((key) => next[key] !== shown[key])) shown = next
      return shown
    },
    readEdited() {
      isRead = true
      return store.getSnapshot().editedByPerson
    },
  }
}

/** Values that the agent prepares, the person can edit, and either commits. */
export function useDraft<const S extends Schema, Result>(
  options: DraftOptions<S, Result>,
): DraftHandle<S, Result> {
  const { store, edit, discard, commit } = useMounted(createDraft, options as DraftOptions<Schema>)
  const [tracked] = useState(() => trackReads(store))
  const state = useStore(tracked)
  return useMemo(() => {
    const handle = {
      ...state,
      get editedByPerson() {
        return tracked.readEdited()
      },
      edit,
      discard,
      commit,
    }
    return handle as DraftHandle<S, Result>
  }, [state, tracked, edit, discard, commit])
}
