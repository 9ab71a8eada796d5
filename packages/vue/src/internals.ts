// What the binding must know of a component or an effect scope, and Vue has no public way to ask.
import {
  effectScope,
  getCurrentInstance,
  getCurrentScope,
  getCurrentWatcher,
  watchEffect,
  type ComponentInternalInstance,
  type EffectScope,
} from 'vue'

export type Component = ComponentInternalInstance & { scope: EffectScope }

/** Vue 3.5 keeps the link in `parent`, and 3.6 in `subs`. */
type LinkedScope = EffectScope & { parent?: EffectScope; subs?: { sub: EffectScope } }

/** The effect scope that stops this one. */
export const parentOf = (scope: LinkedScope): EffectScope | undefined =>
  scope.parent ?? scope.subs?.sub

/** In Vue 3.6, a watcher's job names the component that made it. */
function currentJob(): { i?: Component } | undefined {
  let job
  watchEffect(() => (job = (getCurrentWatcher() as { job?: object } | undefined)?.job))()
  return job
}

/** In a Vapor component, `getCurrentInstance` gives nothing or, in development, its parent. */
export function currentComponent(): Component | null {
  const component = getCurrentInstance() as Component | null
  return component?.scope === getCurrentScope() ? component : (currentJob()?.i ?? component)
}

/** Whether this version of Vue has what is read above. Vue 3.5 has no Vapor, so it needs no job. */
export function hasInternals(): boolean {
  const outer = effectScope(true)
  const inner: LinkedScope = outer.run(effectScope)!
  return parentOf(inner) === outer && !!(inner.parent ?? currentJob())
}

const warned = /* @__PURE__ */ new Set<string>()

/** Call it under a `NODE_ENV` check, so that production bundles drop the text too. */
export function warnOfVersion(effect: string, library = 'Vue'): void {
  if (warned.has(effect)) return
  warned.add(effect)
  console.warn(
    `[toolmount] ${effect}, because this version of ${library} has changed its internals. Update Toolmount.`,
  )
}
