import type { ToolSource } from './types.js'

/** A burst of renders costs one schema conversion in this time. */
const REDESCRIBE_MS = 100

export interface Resolver {
  /** Finds the changes that no render announces, so that they join the batch. */
  check(): void
  /** Takes in a render that changed nothing an agent sees. False if it needs a refresh after all. */
  renew(source: ToolSource): boolean
  refresh(source: ToolSource): void
  /** Runs when a batch has been refreshed. */
  settle(): void
}

/** Knows what is mounted, and gathers the changes of a commit so that they apply together. */
export interface Reconciler {
  /** Everything that is mounted, live or not. */
  readonly sources: ReadonlySet<ToolSource>
  /** Until this is called, changes are dropped. It then refreshes everything. */
  start(resolver: Resolver): void
  /** Returns the order of mounting, from 1. */
  add(source: ToolSource): number
  remove(source: ToolSource): void
  /** Waits for the end of the commit, so that StrictMode or a remount nets out to no change. */
  refreshSoon(source: ToolSource): void
  /** For a render that can have changed only a schema. */
  refreshLater(source: ToolSource): void
  refreshAll(this: void): void
  /** Applies what is due now. */
  flush(this: void): void
  /** Also applies the schema changes that were put off, and those of what is displayed. */
  flushAll(this: void): void
}

export function createReconciler(): Reconciler {
  const sources = new Set<ToolSource>()
  const urgent = new Set<ToolSource>()
  const deferred = new Set<ToolSource>()
  let resolver: Resolver | undefined
  let mounts = 0
  let everything: boolean | undefined
  let timer: ReturnType<typeof setTimeout> | undefined

  function refreshSoon(source: ToolSource): void {
    if (!urgent.size) void Promise.resolve().then(flush)
    urgent.add(source)
    deferred.delete(source)
  }

  function refreshAll(): void {
    if (!everything) void Promise.resolve().then(flush)
    everything = true
  }

  const isDue = (): boolean => urgent.size > 0 || !!everything

  function flush(): void {
    if (isDue()) checkAndApply()
  }

  function checkAndApply(): void {
    resolver?.check()
    if (!isDue()) return
    if (everything) sources.forEach(refreshSoon)
    everything = false
    for (const source of urgent) {
      urgent.delete(source)
      resolver?.refresh(source)
    }
    resolver?.settle()
  }

  function flushAll(): void {
    const rendered = [...deferred]
    deferred.clear()
    for (const source of rendered) if (!resolver?.renew(source)) refreshSoon(source)
    checkAndApply()
  }

  return {
    sources,
    start(given) {
      resolver = given
      refreshAll()
    },
    add(source) {
      sources.add(source)
      refreshSoon(source)
      return ++mounts
    },
    remove(source) {
      if (sources.delete(source)) refreshSoon(source)
    },
    refreshSoon,
    refreshLater(source) {
      if (!deferred.size) {
        clearTimeout(timer)
        timer = setTimeout(flushAll, REDESCRIBE_MS)
      }
      deferred.add(source)
    },
    refreshAll,
    flush,
    flushAll,
  }
}
