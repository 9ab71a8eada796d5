import type { Registry } from '@toolmount/core'
import { defaultRegistry } from '@toolmount/core/internal'
import { nearestScope } from './owner.js'

/** The plugin's registry, or the default one. */
export function useToolRegistry(): Registry {
  let scope = nearestScope()
  while (scope && !scope.options.registry) scope = scope.parent
  return scope?.options.registry ?? defaultRegistry
}
