import { runtime } from '../runtime/runtime.js'
import { harmlessly } from '../shared/harmlessly.js'
import type { Declaration } from './Declaration.js'
import { listTool, renewTool } from './listTool.js'
import { names } from './names.js'
import { placeTools, refreshTool } from './placeTools.js'

function start(): true {
  const { reconciler, pageChanges } = runtime
  placeTools()
  reconciler.start({
    check() {
      const [host] = runtime.hosts
      if (host) harmlessly(() => host.visibility.check())
    },
    renew: ({ declaration }) => !!declaration && renewTool(declaration as Declaration),
    refresh: (source) => refreshTool(source, listTool),
    settle() {
      names.settle()
      pageChanges.emit()
    },
  })
  return true
}

/**
 * From now on, each mounted tool is placed, checked and given its name. Whatever relies on that
 * calls this: a host or a status. Other pages never load the code for it.
 */
export const resolveTools = (): void => void runtime.part('resolving', start)
