import { MountedTool } from '../declare/MountedTool.js'
import { resolveInDevelopment } from '../declare/resolveInDevelopment.js'
import type { UpdatableScope } from '../declare/scope.js'
import type { Owner, Scope } from '../definition/binding.js'
import type { Registry, RegistryOptions } from '../definition/registry.js'
import type { AnyTool } from '../definition/tool.js'
import { detectHost } from '../host/detectHost.js'
import { runtime } from '../runtime/runtime.js'
import type { RegistryState, ScopeState } from '../runtime/types.js'

function onMount(): void {
  detectHost()
  if (process.env.NODE_ENV !== 'production') resolveInDevelopment()
}

const rootScopeOf = (registry: Registry): ScopeState => ({
  options: { registry },
  depth: 0,
  resets: 0,
})

/** Holds the settings and the journal for a group of tools. */
export function createRegistry(options: RegistryOptions = {}): Registry {
  const registry: RegistryState = {
    options,
    history: [],
    register(tool, { signal } = {}) {
      const mounted = new MountedTool({ scope: rootScopeOf(registry) }, onMount)
      const remove = (): void => {
        signal?.removeEventListener('abort', remove)
        mounted.unmount()
      }
      mounted.update(tool as AnyTool)
      if (!signal?.aborted) mounted.mount()
      signal?.addEventListener('abort', remove)
      return remove
    },
  }
  return registry
}

/** A binding's scope or, where the app has none, the one that names the default registry. */
export const scopeOrRoot = (scope?: Scope): ScopeState =>
  (scope as UpdatableScope | undefined) ?? runtime.part('root', () => rootScopeOf(createRegistry()))

export const mountTool = (owner: Owner): MountedTool =>
  new MountedTool({ ...owner, scope: scopeOrRoot(owner.scope) }, onMount)
