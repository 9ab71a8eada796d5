'use client'
import type { DraftHandle, DraftOptions, Schema } from '@toolmount/core'
import { createDraft } from '@toolmount/core/binding'
import { useMemo } from 'react'
import { useMounted } from './useMounted.js'
import { useStore } from './useStore.js'

/** Values that the agent prepares, the person can edit, and either commits. */
export function useDraft<const S extends Schema, Result>(
  options: DraftOptions<S, Result>,
): DraftHandle<S, Result> {
  const { store, edit, discard, commit } = useMounted(createDraft, options as DraftOptions<Schema>)
  const state = useStore(store)
  return useMemo(
    () => ({ ...state, edit, discard, commit }) as DraftHandle<S, Result>,
    [state, edit, discard, commit],
  )
}
