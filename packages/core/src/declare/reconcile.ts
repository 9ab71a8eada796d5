import { detectHost } from '../host/detectHost.js'
import { pageChanges } from '../shared/changes.js'
import type { Declaration } from './Declaration.js'
import { followUrl } from './followUrl.js'
import { settleNames } from './names.js'

/** A burst of renders costs one schema conversion in this time. */
const REDESCRIBE_MS = 100

/** Everything that is mounted, live or not. */
export const declarations = /* @__PURE__ */ new Set<Declaration>()

const urgent = /* @__PURE__ */ new Set<Declaration>()
const deferred = /* @__PURE__ */ new Set<Declaration>()
let everything: boolean | undefined
let timer: ReturnType<typeof setTimeout> | undefined

/** Waits for the end of the commit, so that StrictMode or a remount nets out to no change. */
export function refreshSoon(declaration: Declaration): void {
  if (!urgent.size) void Promise.resolve().then(flush)
  urgent.add(declaration)
  deferred.delete(declaration)
}

export function refreshLater(declaration: Declaration): void {
  if (!deferred.size) {
    clearTimeout(timer)
    timer = setTimeout(flushAll, REDESCRIBE_MS)
  }
  deferred.add(declaration)
}

export function refreshAll(): void {
  if (!everything) void Promise.resolve().then(flush)
  everything = true
}

export function startWatching(): void {
  followUrl(refreshAll)
  detectHost()
}

/** The declare flow: scope and route, name owner, descriptor diff, host. */
export function flush(): void {
  if (!urgent.size && !everything) return
  if (everything) declarations.forEach(refreshSoon)
  everything = false
  for (const declaration of urgent) {
    urgent.delete(declaration)
    declaration.refresh()
  }
  settleNames()
  pageChanges.emit()
}

/** Also publishes the schema changes that were put off. */
export function flushAll(): void {
  deferred.forEach(refreshSoon)
  flush()
}
