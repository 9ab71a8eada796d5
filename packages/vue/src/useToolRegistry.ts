import type { Registry } from '@toolmount/core'
import { getRegistry } from '@toolmount/core/binding'
import { nearestScope } from './owner.js'

/** The plugin's registry, or the default one. */
export function useToolRegistry(): Registry {
  return getRegistry(nearestScope())
}
