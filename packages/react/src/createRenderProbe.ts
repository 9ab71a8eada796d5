'use client'
// React has no public way to ask whether a transition is pending, and a sentinel's own transition
// overtakes one that is suspended. So this file, and no other, reads React's fiber tree. It writes
// nothing, and finds nothing pending should a later React rename these fields.
import type { RenderWatcher } from '@toolmount/core/internal'
import { Component, createElement, type ReactElement } from 'react'

interface Fiber {
  tag: number
  return?: Fiber
  child?: Fiber
  sibling?: Fiber
  alternate?: Fiber
  memoizedState: unknown
  stateNode?: Root
}

interface Root {
  current?: Fiber
  pendingLanes?: number
  suspendedLanes?: number
}

const SUSPENSE = 13
const OFFSCREEN = 22
/** The lanes above these are for idle and hidden work. */
const VISIBLE_LANES = 2 ** 27 - 1

class Probe extends Component {
  declare _reactInternals?: Fiber

  override render(): null {
    return null
  }
}

/** The `<Suspense>` boundaries that show their fallback on screen. */
function fallbacks(root: Root): Fiber[] {
  const found: Fiber[] = []
  const stack = root.current ? [root.current] : []
  for (let fiber; (fiber = stack.pop());) {
    if (fiber.sibling) stack.push(fiber.sibling)
    if (fiber.tag === SUSPENSE && fiber.memoizedState) found.push(fiber)
    else if (fiber.child && !(fiber.tag === OFFSCREEN && fiber.memoizedState)) {
      stack.push(fiber.child)
    }
  }
  return found
}

/** Render `element` anywhere in a root, and `watch` reports on that root. */
export function createRenderProbe(): { element: ReactElement; watch: RenderWatcher } {
  const ref: { current: Probe | null } = { current: null }
  return {
    element: createElement(Probe, { ref }),
    watch() {
      let top = ref.current?._reactInternals
      while (top?.return) top = top.return
      const root = top?.stateNode ?? {}

      // What was already stuck before the call is not the call's to wait for.
      const lanes = VISIBLE_LANES & ~(root.suspendedLanes ?? 0)
      const stuck = new Set(fallbacks(root))
      const isNew = (fiber: Fiber): boolean => !stuck.has(fiber) && !stuck.has(fiber.alternate!)
      return () => ((root.pendingLanes ?? 0) & lanes) !== 0 || fallbacks(root).some(isNew)
    },
  }
}
