'use client'
// React has no public way to ask whether a transition is pending, and a sentinel's own transition
// overtakes one that is suspended. So this file, and no other, reads React's fiber tree. It writes
// nothing, and finds nothing pending should a later React rename these fields.
import type { CrashWatcher, RenderWatcher, RouterWatcher } from '@toolmount/core/binding'
import { Component, createElement, type ReactElement } from 'react'
import type { TanStackRouter } from './holdLocation.js'

interface Fiber {
  tag: number
  flags: number
  return?: Fiber
  child?: Fiber
  sibling?: Fiber
  alternate?: Fiber
  memoizedState: unknown
  memoizedProps?: { router?: Router }
  stateNode?: Root
}

interface Root {
  current?: Fiber
  pendingLanes?: number
  suspendedLanes?: number
}

/** The `router` of react-router's or TanStack Router's `<RouterProvider>`. */
interface Router extends Partial<TanStackRouter> {
  state?: { navigation?: { state: string }; status?: string }
}

const CLASS = 1
const ROOT = 3
const SUSPENSE = 13
const OFFSCREEN = 22
/** The flag of a boundary, or of the root, in the render in which it caught an error. */
const DID_CAPTURE = 128
/** The lanes above these are for idle and hidden work. */
const VISIBLE_LANES = 2 ** 27 - 1

class Probe extends Component {
  declare _reactInternals?: Fiber

  override render(): null {
    return null
  }
}

function findOnScreen(root: Root, matches: (fiber: Fiber) => unknown): Fiber[] {
  const found: Fiber[] = []
  const stack = root.current ? [root.current] : []
  for (let fiber; (fiber = stack.pop());) {
    if (matches(fiber)) found.push(fiber)
    if (fiber.sibling) stack.push(fiber.sibling)
    if (fiber.child && !(fiber.tag === OFFSCREEN && fiber.memoizedState)) stack.push(fiber.child)
  }
  return found
}

const showsFallback = (fiber: Fiber): unknown => fiber.tag === SUSPENSE && fiber.memoizedState

/** These routers load a lazy route before they give React anything to render. */
function isNavigating({ memoizedProps }: Fiber): boolean {
  const { navigation, status } = memoizedProps?.router?.state ?? {}
  return navigation ? navigation.state !== 'idle' : status === 'pending'
}

function isTanStackProvider({ memoizedProps }: Fiber): boolean {
  const router = memoizedProps?.router
  return !!router?.state?.status && typeof router.subscribe === 'function'
}

const canCatch = ({ tag }: Fiber): boolean => tag === CLASS || tag === ROOT

/** The states in which it caught an error. A second render leaves the flag on the alternate. */
const caughtStatesOf = (fiber: Fiber): unknown[] =>
  [fiber, fiber.alternate].flatMap((each) =>
    each && each.flags & DID_CAPTURE ? [each.memoizedState] : [],
  )

/** React counts a `<ViewTransition>`'s render as done before the browser lets it change the DOM. */
function watchViewTransition(): () => boolean {
  let latest: ViewTransition | undefined
  let updated: ViewTransition | undefined
  return () => {
    const current = (document as { __reactViewTransition?: ViewTransition }).__reactViewTransition
    if (current && current !== latest) {
      const noteUpdate = (): unknown => (updated = current)
      void (latest = current).updateCallbackDone.then(noteUpdate, noteUpdate)
    }
    return !!current && current !== updated
  }
}

interface RenderProbe {
  /** Render it anywhere in a root, and the rest reports on that root. */
  element: ReactElement
  watchRender: RenderWatcher
  watchCrash: CrashWatcher
  watchRouter: RouterWatcher
  findTanStackRouter(this: void): TanStackRouter | undefined
}

export function createRenderProbe(): RenderProbe {
  const ref: { current: Probe | null } = { current: null }

  function ancestors(): Fiber[] {
    const chain: Fiber[] = []
    for (let each = ref.current?._reactInternals; each; each = each.return) chain.push(each)
    return chain
  }
  const findRoot = (): Root => ancestors().at(-1)?.stateNode ?? {}

  return {
    element: createElement(Probe, { ref }),
    watchRender() {
      const root = findRoot()
      // What was already stuck before the call is not the call's to wait for.
      const lanes = VISIBLE_LANES & ~(root.suspendedLanes ?? 0)
      const stuck = new Set(findOnScreen(root, showsFallback))
      const isUnfinished = (fiber: Fiber): unknown =>
        showsFallback(fiber)
          ? !stuck.has(fiber) && !stuck.has(fiber.alternate!)
          : isNavigating(fiber)
      const awaitsViewTransition = watchViewTransition()
      return () =>
        ((root.pendingLanes ?? 0) & lanes) !== 0 ||
        awaitsViewTransition() ||
        findOnScreen(root, isUnfinished).length > 0
    },
    watchCrash() {
      const root = findRoot()
      const boundaries = findOnScreen(root, canCatch)
      // A boundary that mounts later was never around the tool's component.
      const instances = new Set(boundaries.map(({ stateNode }) => stateNode))
      const earlier = new Set(boundaries.flatMap(caughtStatesOf))
      const hasCaught = (fiber: Fiber): boolean =>
        instances.has(fiber.stateNode) && caughtStatesOf(fiber).some((state) => !earlier.has(state))
      return (isUnmounted) => isUnmounted && findOnScreen(root, hasCaught).length > 0
    },
    watchRouter: () => () => findOnScreen(findRoot(), isNavigating).length > 0,
    findTanStackRouter: () =>
      ancestors().find(isTanStackProvider)?.memoizedProps?.router as TanStackRouter | undefined,
  }
}
