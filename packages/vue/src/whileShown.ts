import {
  onActivated,
  onDeactivated,
  onMounted,
  onScopeDispose,
  type ComponentInternalInstance,
} from 'vue'
import { owningComponent } from './owner.js'

const isHidden = (component?: ComponentInternalInstance | null): boolean =>
  !!component && (component.isDeactivated || isHidden(component.parent))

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
  onScopeDispose(() => {
    stopped = true
    instance.unmount()
  }, true)
}
