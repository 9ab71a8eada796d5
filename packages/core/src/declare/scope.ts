import { isOn } from '../definition/scope.js'
import { runtime } from '../runtime/runtime.js'
import type { RegistryState, ScopeState } from '../runtime/types.js'
import { differIn } from '../shared/values.js'

type Options = ScopeState['options']

export type UpdatableScope = ScopeState & { update(options: Options): void }

/** The mounted scopes that have `modal` set, open or not. */
export const modalScopes = /* @__PURE__ */ runtime.part('modalScopes', () => new Set<ScopeState>())

const KEYS = [
  'enabled',
  'agents',
  'route',
  'element',
  'modal',
  'resetKey',
  'exposedTo',
  'signal',
  'registry',
  'location',
] as const

const withSwitchesRead = (options: Options): Options => ({
  ...options,
  enabled: isOn(options),
  agents: isOn(options, 'agents'),
})

const isReset = (before: Options, { enabled, resetKey, signal }: Options): boolean =>
  (!enabled && before.enabled) ||
  !Object.is(resetKey, before.resetKey) ||
  (!!before.signal?.aborted && signal !== before.signal)

/** `depth` decides between two tools with one name. */
export function createScopeState(
  parent: ScopeState,
  initial: Options,
  depth: number,
): UpdatableScope {
  const { refreshAll } = runtime.reconciler
  const scope = {
    parent,
    depth,
    options: withSwitchesRead(initial),
    resets: 0,
    update(given: Options): void {
      const options = withSwitchesRead(given)
      if (differIn(scope.options, options, KEYS)) refreshAll()
      if (isReset(scope.options, options)) scope.resets++
      scope.options = options
      // One shared function: adding it again does nothing, and it keeps no scope alive.
      options.signal?.addEventListener('abort', refreshAll)
    },
  }
  return scope
}

/** The outermost scope always names one. */
export const registryOf = (scope: ScopeState): RegistryState =>
  (scope.options.registry as RegistryState | undefined) ?? registryOf(scope.parent!)
