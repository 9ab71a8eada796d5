// Vue has no public way to ask whether an async component or a <Suspense> is still loading, or a
// <Transition> is holding back its next child, so this file reads the tree of vnodes. It writes
// nothing. A Vapor component has no such tree.
import type { RenderWatcher } from '@toolmount/core/binding'
import { defineAsyncComponent, isVNode, type VNode } from 'vue'
import { warnOfVersion } from './internals.js'

interface AsyncWrapper {
  __asyncLoader?: unknown
  __asyncResolved?: unknown
}

function flatten(vnode: unknown, found: VNode[] = []): VNode[] {
  if (!isVNode(vnode)) return found
  const { component, suspense, children } = vnode
  found.push(vnode)
  for (const child of [component?.subTree ?? suspense?.activeBranch ?? children].flat()) {
    flatten(child, found)
  }
  return found
}

/** What `vnode` is waiting for, as an object that outlasts its renders. */
function loadOf({ type, component, suspense }: VNode): unknown {
  if (suspense?.pendingBranch) return suspense.pendingBranch.component ?? suspense
  const { __asyncLoader, __asyncResolved } = type as AsyncWrapper
  return __asyncLoader && !__asyncResolved ? component : undefined
}

const isLeaving = (element: object): boolean =>
  Object.getOwnPropertySymbols(element).some(
    (key) => key.description === '_leaveCb' && Reflect.get(element, key),
  )

/** In `out-in` mode, the next child is not on the page until the last has finished leaving. */
function isBetweenChildren({ props, component, suspense }: VNode): boolean {
  if (suspense) return suspense.activeBranch?.el?.parentNode === suspense.hiddenContainer
  if (props?.mode !== 'out-in') return false
  const placeholder = component?.subTree?.el as Element | null | undefined
  if (placeholder?.nodeType !== Node.COMMENT_NODE) return false
  return isLeaving(placeholder.previousElementSibling ?? {})
}

function showsAsyncComponents(): boolean {
  const sample = defineAsyncComponent(async () => ({}))
  return '__asyncLoader' in sample && '__asyncResolved' in sample
}

const isReadable = ({ component, suspense }: VNode): boolean =>
  (!component || 'subTree' in component || 'vapor' in component) &&
  (!suspense || ('pendingBranch' in suspense && 'activeBranch' in suspense))

/** What was already loading before a call is not the call's to wait for. */
export const watchLoading =
  (root: () => VNode | null | undefined): RenderWatcher =>
  () => {
    const tree = flatten(root())
    if (!showsAsyncComponents() || !tree.every(isReadable)) {
      if (process.env.NODE_ENV !== 'production') {
        warnOfVersion('Tools cannot wait for the page, so a `result` fails')
      }
      return
    }
    const stuck = new Set(tree.map(loadOf)).add(undefined)
    return () => flatten(root()).some((each) => !stuck.has(loadOf(each)) || isBetweenChildren(each))
  }
