import type { Scope } from '@toolmount/core/internal'
import {
  getCurrentInstance,
  getCurrentScope,
  hasInjectionContext,
  inject,
  type ComponentInternalInstance,
  type EffectScope,
  type InjectionKey,
} from 'vue'

export const scopeKey: InjectionKey<Scope> = /* @__PURE__ */ Symbol('toolmount')

/** `provide` does not reach its own component, and a bare effect scope has none. */
export const ownScopes = /* @__PURE__ */ new WeakMap<EffectScope, Scope>()

/** The current effect scope and those that will stop it, innermost first. */
function effectScopes(): EffectScope[] {
  const chain: EffectScope[] = []
  for (let each = getCurrentScope(); each; each = (each as { parent?: EffectScope }).parent) {
    chain.push(each)
  }
  return chain
}

/** None for a detached scope, such as a Pinia store's, even while a component is creating it. */
export function owningComponent(): ComponentInternalInstance | undefined {
  const component = getCurrentInstance() as
    (ComponentInternalInstance & { scope: EffectScope }) | null
  return component && effectScopes().includes(component.scope) ? component : undefined
}

export function nearestScope(): Scope | undefined {
  const own = effectScopes().find((each) => ownScopes.has(each))
  if (own) return ownScopes.get(own)
  return hasInjectionContext() ? inject(scopeKey, undefined) : undefined
}
