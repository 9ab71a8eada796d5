// Vue has no public way to ask whether an async component or a <Suspense> is still loading, so
// this file reads the tree of vnodes. It writes nothing. A Vapor component has no such tree.
import type { RenderWatcher } from '@toolmount/core/binding'
import { defineAsyncComponent, isVNode, type VNode } from 'vue'

interface AsyncWrapper {
  __asyncLoader?: unknown
  __asyncResolved?: unknown
}

function findLoading(vnode: unknown, found: unknown[] = []): unknown[] {
  if (!isVNode(vnode)) return found
  const { component, suspense, children } = vnode
  const type = vnode.type as AsyncWrapper
  if (suspense?.pendingBranch) found.push(suspense.pendingBranch.component ?? suspense)
  if (type.__asyncLoader && !type.__asyncResolved) found.push(component)
  for (const child of [component?.subTree ?? suspense?.activeBranch ?? children].flat()) {
    findLoading(child, found)
  }
  return found
}

function warnIfUnreadable(): void {
  const sample = defineAsyncComponent(async () => ({}))
  if ('__asyncLoader' in sample && '__asyncResolved' in sample) return
  console.warn(
    '[toolmount] A result may come early, because this version of Vue does not show which async components are loading. Update Toolmount.',
  )
}

/** What was already loading before a call is not the call's to wait for. */
export const watchLoading =
  (root: () => VNode | null | undefined): RenderWatcher =>
  () => {
    if (process.env.NODE_ENV !== 'production') warnIfUnreadable()
    const stuck = findLoading(root())
    return () => findLoading(root()).some((each) => !stuck.includes(each))
  }
