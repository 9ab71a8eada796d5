import type { ScopeOptions } from '@toolmount/core'
import { createScope } from '@toolmount/core/binding'
import { getCurrentScope, provide, type MaybeRefOrGetter } from 'vue'
import { nearestScope, owningComponent, ownScopes, scopeKey } from './owner.js'
import type { MaybeRefs } from './types.js'
import { watchOptions } from './watchOptions.js'
import { whileShown } from './whileShown.js'

/** Opens and closes together this component's later declarations and every tool beneath it. */
export function useToolScope(options: MaybeRefOrGetter<MaybeRefs<ScopeOptions>>): void {
  const effectScope = getCurrentScope()
  if (!effectScope) throw new Error('Call useToolScope in setup() or in an effectScope.')
  const scope = createScope(nearestScope(), {})
  watchOptions<ScopeOptions>(options, (plain) => scope.update(plain))
  whileShown(scope)
  ownScopes.set(effectScope, scope)
  if (owningComponent()) provide(scopeKey, scope)
}
