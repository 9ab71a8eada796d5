import { runtime } from '../runtime/runtime.js'
import type { ToolSource } from '../runtime/types.js'
import { harmlessly } from '../shared/harmlessly.js'
import { Declaration, type Lister } from './Declaration.js'
import { followUrl } from './followUrl.js'

export const refreshTool = (source: ToolSource, list?: Lister): void =>
  harmlessly(() => ((source.declaration ??= new Declaration(source)) as Declaration).refresh(list))

function start(): true {
  const { reconciler, urlChanges, pageChanges } = runtime
  urlChanges.subscribe(reconciler.refreshAll)
  followUrl(urlChanges.emit)
  reconciler.start({
    check() {},
    renew: () => false,
    refresh: refreshTool,
    settle: pageChanges.emit,
  })
  return true
}

/**
 * From now on, each mounted tool follows its scopes and routes. That is all that the person's use
 * of a draft or form needs.
 */
export const placeTools = (): void => void runtime.part('placing', start)
