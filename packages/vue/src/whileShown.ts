import {
  onActivated,
  onDeactivated,
  onMounted,
  onScopeDispose,
  type ComponentInternalInstance,
  type EffectScope,
} from 'vue'
import { effectScopes, owningComponent } from './owner.js'

const isHidden = (component?: ComponentInternalInstance | null): boolean =>
  !!component && (component.isDeactivated || isHidden(component.parent))

/** In development: what ends each declaration under an effect scope that no component owns. */
const declarations = /* @__PURE__ */ new WeakMap<EffectScope, (() => void)[]>()

/** Ends the declarations under `scope`, and leaves the rest of it running. */
export const retireDeclarations = (scope: EffectScope): void =>
  declarations.get(scope)?.forEach((stop) => stop())

/** Mounts `instance` while the component is on screen or, outside one, until the scope stops. */
export function whileShown(instance: { mount(): void; unmount(): void }): void {
  const component = owningComponent()
  let stopped = false
  const show = (): void => {
    // A component can mount inside a tree that <KeepAlive> is holding out of sight.
    if (!stopped && !isHidden(component)) instance.mount()
  }
  if (component) {
    onMounted(show)
    onActivated(show)
    onDeactivated(() => instance.unmount())
  }
  if (!component || component.isMounted) show()
  const stop = (): void => {
    stopped = true
    instance.unmount()
  }
  onScopeDispose(stop, true)
  if (process.env.NODE_ENV !== 'production' && !component) {
    for (const scope of effectScopes()) {
      declarations.set(scope, [...(declarations.get(scope) ?? []), stop])
    }
  }
}
