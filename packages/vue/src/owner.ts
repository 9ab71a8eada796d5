import { createDetachedScope, type Scope } from '@toolmount/core/binding'
import {
  getCurrentScope,
  hasInjectionContext,
  inject,
  type EffectScope,
  type InjectionKey,
} from 'vue'
import { currentComponent, hasInternals, parentOf, type Component } from './internals.js'

export const scopeKey: InjectionKey<Scope> = /* @__PURE__ */ Symbol('toolmount')

/** `provide` does not reach its own component, and a bare effect scope has none. */
export const ownScopes = /* @__PURE__ */ new WeakMap<EffectScope, Scope>()

/** The current effect scope and those that will stop it, innermost first. */
export function effectScopes(): EffectScope[] {
  const chain: EffectScope[] = []
  for (let each = getCurrentScope(); each; each = parentOf(each)) chain.push(each)
  return chain
}

/** None for a detached scope, such as a Pinia store's, even while a component is creating it. */
export function owningComponent(): Component | undefined {
  const component = currentComponent()
  return component && effectScopes().includes(component.scope) ? component : undefined
}

const detachedScopes = /* @__PURE__ */ new WeakMap<EffectScope, Scope>()

/** For what is declared under `root` with no app in reach. A plugin can attach it later. */
export function detachedScopeOf(root: EffectScope): Scope {
  if (!detachedScopes.has(root)) detachedScopes.set(root, createDetachedScope())
  return detachedScopes.get(root)!
}

export function nearestScope(): Scope | undefined {
  const own = effectScopes().find((each) => ownScopes.has(each))
  if (own) return ownScopes.get(own)
  const injected = hasInjectionContext() ? inject(scopeKey, undefined) : undefined
  if (injected || owningComponent()) return injected
  const root = effectScopes().at(-1)
  return root && detachedScopeOf(root)
}

/** A tool whose owner is unknown could outlast its component or escape a closed scope. */
export function isOwnerKnown(): boolean {
  const component = currentComponent()
  if (component && !(component.scope && 'isDeactivated' in component)) return false
  return getCurrentScope() === component?.scope || hasInternals()
}
