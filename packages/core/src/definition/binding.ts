// What a binding and the core hand each other.
import type { ScopeOptions } from './scope.js'

/** What a binding drives: options after each commit, and whether the component is shown. */
export interface Mountable<Options> {
  update(options: Options): void
  mount(): void
  unmount(): void
}

/** A provider or a `<ToolScope>`. A binding passes it down the tree. */
export interface Scope {
  update(options: ScopeOptions): void
}

/**
 * Called just before a handler runs. It returns a check for whether renders begun since then are
 * unfinished, or nothing if it cannot tell. `done` aborts when the wait is over.
 */
export type RenderWatcher = (done: AbortSignal) => (() => boolean) | undefined

/**
 * Called just before a handler runs. It returns a check for whether a render error has since taken
 * the tool's component off the screen. The check is told whether that component has been unmounted.
 */
export type CrashWatcher = (done: AbortSignal) => (isUnmounted: boolean) => boolean

/**
 * Returns a check for whether the router is between two pages, or nothing while the app has no
 * router. It is first called once there is an agent to serve. `done` aborts on unmount.
 */
export type RouterWatcher = (done: AbortSignal) => (() => boolean) | undefined

/**
 * How a binding tells that the state behind an async `confirm` changed while it was pending. React
 * needs none, as its `execute` closes over the same render as `confirm`. Vue's reads live state.
 */
export interface Reads {
  /** Runs `read`, and follows the state that it looked at until `stop`. */
  track<T>(read: () => T): T
  changed: boolean
  stop(): void
}

/** The component that declares something: where it stands, and what its framework can observe. */
export interface Owner {
  /** The nearest one above it. */
  scope?: Scope
  /** For a framework whose renders can be seen without a provider. */
  watchRender?: RenderWatcher
  /** Likewise for its render errors. */
  watchCrash?: CrashWatcher
  /** Likewise for whether its router is between two pages. */
  isNavigating?: () => boolean
  /** For a framework whose handlers read live state. */
  watchReads?: () => Reads
  /** For the same: a draft's `resetKey` at this moment, also after its component has gone. */
  readResetKey?: () => ScopeOptions['resetKey']
}
