import type { DraftHandle, Schema } from '@toolmount/core'
import { createDraft, type Owner } from '@toolmount/core/binding'
import { onScopeDispose, shallowReactive, toValue, type MaybeRefOrGetter } from 'vue'
import { toModel } from './toModel.js'
import type { ReactiveDraft, Unwrapped } from './types.js'
import { useMounted } from './useMounted.js'

/** Values that the agent prepares, the person can edit, and either commits. */
export function useDraft<const S extends Schema, Result>(
  options: MaybeRefOrGetter<ReactiveDraft<S, Result>>,
): Readonly<DraftHandle<Unwrapped<S>, Result>> {
  const readResetKey = () => toValue(toValue(options).resetKey)
  const create = (owner: Owner) => createDraft({ ...owner, readResetKey })
  const { store, edit, revert, discard, commit } = useMounted(create, () => {
    const given = toValue(options)
    return given?.model ? { ...given, model: toModel(given.model) } : given
  })
  // Not `useStore`: an edit made during setup must show in the first render.
  const draft = shallowReactive({ ...store.initial, edit, revert, discard, commit })
  onScopeDispose(
    store.subscribe(() => Object.assign(draft, store.getSnapshot())),
    true,
  )
  return draft as DraftHandle<Unwrapped<S>, Result>
}
