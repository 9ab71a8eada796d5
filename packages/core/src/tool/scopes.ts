import { createMountedScope } from '../declare/mountedScope.js'
import { registryOf, type UpdatableScope } from '../declare/scope.js'
import type { Mountable, Scope } from '../definition/binding.js'
import type { Registry } from '../definition/registry.js'
import type { ProviderOptions, ScopeOptions } from '../definition/scope.js'
import { Provider, type PageWatchers } from '../page/Provider.js'
import { runtime } from '../runtime/runtime.js'
import { scopeOrRoot } from './registry.js'

/** Opens and closes everything beneath it together. A modal one counts while it is mounted. */
export const createScope = (
  parent: Scope | undefined,
  options: ScopeOptions,
): Scope & Mountable<ScopeOptions> => createMountedScope(scopeOrRoot(parent), options)

/** The scope at an app's root: it names the registry and location, and knows of pending work. */
export const createProvider = (
  parent: Scope | undefined,
  options: ProviderOptions & ScopeOptions,
  watchers: PageWatchers = {},
): Mountable<ProviderOptions & ScopeOptions> & { readonly scope: Scope } =>
  new Provider(scopeOrRoot(parent), options, watchers)

/** For what is declared before its provider exists. Until `attachScope`, it adds nothing. */
export const createDetachedScope = (): Scope =>
  ({
    parent: scopeOrRoot(),
    depth: 0,
    options: {},
    resets: 0,
    update() {},
  }) as UpdatableScope

/** Puts a detached scope, and all that is in it, beneath `parent`. */
export function attachScope(detached: Scope, parent: Scope): void {
  Object.assign(detached, { parent })
  runtime.reconciler.refreshAll()
}

/** The registry of the nearest provider, or the default one. */
export const getRegistry = (scope?: Scope): Registry => registryOf(scopeOrRoot(scope))
