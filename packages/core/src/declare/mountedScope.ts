import type { Mountable } from '../definition/binding.js'
import type { ScopeOptions } from '../definition/scope.js'
import { runtime } from '../runtime/runtime.js'
import type { ScopeState } from '../runtime/types.js'
import { createScopeState, modalScopes } from './scope.js'

/** A scope as its component hands it over. Only to a modal one does mounting matter. */
export function createMountedScope(
  parent: ScopeState,
  initial: ScopeOptions,
): ScopeState & Mountable<ScopeOptions> {
  const scope = createScopeState(parent, initial, parent.depth + 1)
  const setOptions = scope.update.bind(scope)
  let isMounted = false

  function announce(): void {
    const isModal = isMounted && !!scope.options.modal
    if (isModal === modalScopes.has(scope)) return
    if (isModal) modalScopes.add(scope)
    else modalScopes.delete(scope)
    runtime.reconciler.refreshAll()
  }

  return Object.assign(scope, {
    update(options: ScopeOptions) {
      setOptions(options)
      announce()
    },
    mount() {
      isMounted = typeof document !== 'undefined'
      announce()
    },
    unmount() {
      isMounted = false
      announce()
    },
  })
}
