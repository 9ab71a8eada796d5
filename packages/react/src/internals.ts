'use client'
// React has no public way to ask whether a transition is pending, and a sentinel's own transition
// overtakes one that is suspended. So this file, and no other, reads React's fiber tree. It writes
// nothing. Where it cannot read the tree, it tells the core so and warns in development.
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
  memoizedProps?: { router?: unknown }
  stateNode?: Root
}

interface Hook {
  memoizedState?: unknown
  next?: Hook | null
}

interface Root {
  current: Fiber
  pendingLanes: number
  suspendedLanes: number
}

interface DataRouter {
  state?: { navigation?: { state?: string } }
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

const warned = /* @__PURE__ */ new Set<string>()

function warnOfUnknownRenders(cause: string): void {
  if (warned.has(cause)) return
  warned.add(cause)
  console.warn(`[toolmount] Tools cannot wait for the page, so a \`result\` fails. ${cause}`)
}

/** The root that `fiber` is the top of, if it has the fields that are read here. */
function toRoot(fiber?: Fiber): Root | undefined {
  const root = fiber?.tag === ROOT ? fiber.stateNode : undefined
  const fields = [root?.pendingLanes, root?.suspendedLanes, root?.current?.flags]
  return fields.every(Number.isInteger) && root!.current.child !== undefined ? root : undefined
}

function findOnScreen(root: Root | undefined, matches: (fiber: Fiber) => unknown): Fiber[] {
  const found: Fiber[] = []
  const stack = root ? [root.current] : []
  for (let fiber; (fiber = stack.pop());) {
    if (matches(fiber)) found.push(fiber)
    if (fiber.sibling) stack.push(fiber.sibling)
    if (fiber.child && !(fiber.tag === OFFSCREEN && fiber.memoizedState)) stack.push(fiber.child)
  }
  return found
}

const showsFallback = (fiber: Fiber): unknown => fiber.tag === SUSPENSE && fiber.memoizedState

/** Any component may have a prop named `router`, so a real one is known by its methods. */
function routerWith<Router>(fiber: Fiber, ...methods: string[]): Router | undefined {
  const router = fiber.memoizedProps?.router
  return router && methods.every((name) => name in Object(router)) ? (router as Router) : undefined
}

const tanStackRouterOf = (fiber: Fiber): TanStackRouter | undefined =>
  routerWith(fiber, 'subscribe', 'buildLocation', 'matchRoutes')

/**
 * What the router of react-router's or TanStack Router's `<RouterProvider>` is doing. Both load a
 * lazy route before they give React anything to render.
 */
function routerStateOf(fiber: Fiber): 'idle' | 'busy' | 'unknown' | undefined {
  const dataRouter = routerWith<DataRouter>(fiber, 'subscribe', 'revalidate', 'getFetcher')
  const tanStack = tanStackRouterOf(fiber)
  if (!dataRouter && !tanStack) return
  const state = dataRouter?.state?.navigation?.state ?? tanStack?.state?.status
  if (state === 'idle') return state
  return state === 'loading' || state === 'submitting' || state === 'pending' ? 'busy' : 'unknown'
}

const isNavigating = (fiber: Fiber): boolean => routerStateOf(fiber) === 'busy'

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

interface RootWatchers {
  watchRender: RenderWatcher
  watchCrash: CrashWatcher
  isNavigating(this: void): boolean
}

function watchRoot(findRoot: () => Root | undefined): RootWatchers {
  return {
    watchRender() {
      const root = findRoot()
      if (!root) return
      if (findOnScreen(root, (fiber) => routerStateOf(fiber) === 'unknown').length) {
        if (process.env.NODE_ENV !== 'production') {
          warnOfUnknownRenders(
            'This version of the router does not show whether it is loading. Update Toolmount.',
          )
        }
        return
      }
      // What was already stuck before the call is not the call's to wait for.
      const lanes = VISIBLE_LANES & ~root.suspendedLanes
      const stuck = new Set(findOnScreen(root, showsFallback))
      const isUnfinished = (fiber: Fiber): unknown =>
        showsFallback(fiber)
          ? !stuck.has(fiber) && !stuck.has(fiber.alternate!)
          : isNavigating(fiber)
      const awaitsViewTransition = watchViewTransition()
      return () =>
        (root.pendingLanes & lanes) !== 0 ||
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
    isNavigating: () => findOnScreen(findRoot(), isNavigating).length > 0,
  }
}

interface RenderProbe extends RootWatchers {
  /** Render it anywhere in a root, and the rest reports on that root. */
  element: ReactElement
  watchRouter: RouterWatcher
  findTanStackRouter(this: void): TanStackRouter | undefined
}

/** For the provider, which can render something of its own. */
export function createRenderProbe(): RenderProbe {
  const ref: { current: Probe | null } = { current: null }

  function ancestors(): Fiber[] {
    const chain: Fiber[] = []
    for (let each = ref.current?._reactInternals; each; each = each.return) chain.push(each)
    return chain
  }

  const watchers = watchRoot(() => {
    const root = toRoot(ancestors().at(-1))
    if (process.env.NODE_ENV !== 'production' && !root) {
      warnOfUnknownRenders('This version of React does not show its renders. Update Toolmount.')
    }
    return root
  })
  return {
    ...watchers,
    element: createElement(Probe, { ref }),
    watchRouter: () => watchers.isNavigating,
    findTanStackRouter: () => ancestors().map(tanStackRouterOf).find(Boolean),
  }
}

/** React marks each container with the top of its tree, under a key with a random ending. */
function* rootsWithin(parent: Document | ShadowRoot): Generator<Root> {
  for (const node of [parent, ...parent.querySelectorAll('*')]) {
    const key = Object.keys(node).find((each) => each.startsWith('__reactContainer$'))
    const root = key && toRoot(Reflect.get(node, key) as Fiber | undefined)
    if (root) yield root
    const inner = (node as Element).shadowRoot ?? (node as HTMLIFrameElement).contentDocument
    if (inner?.querySelectorAll) yield* rootsWithin(inner)
  }
}

function hasState({ tag, memoizedState }: Fiber, state: unknown): boolean {
  if (tag === CLASS) return false
  for (let hook = memoizedState as Hook | null | undefined; hook; hook = hook.next) {
    if (hook.memoizedState === state) return true
  }
  return false
}

/** For a hook, which renders nothing. Its root is the one in which a component has that state. */
export function watchRootOf(getState: () => unknown): RootWatchers {
  let own: Root | undefined
  function search(): Root | undefined {
    for (const root of rootsWithin(document)) {
      if (findOnScreen(root, (fiber) => hasState(fiber, getState())).length) return root
    }
    if (process.env.NODE_ENV !== 'production') {
      warnOfUnknownRenders('Their React root was not found. Put <ToolProvider> around the app.')
    }
  }
  return watchRoot(() => (own ??= search()))
}
