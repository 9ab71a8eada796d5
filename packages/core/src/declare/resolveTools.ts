import { runtime } from '../runtime/runtime.js'
import { harmlessly } from '../shared/harmlessly.js'
import { Declaration } from './Declaration.js'
import { followUrl } from './followUrl.js'
import { names } from './names.js'

function start(): true {
  const { reconciler, urlChanges, pageChanges } = runtime
  urlChanges.subscribe(reconciler.refreshAll)
  followUrl(urlChanges.emit)
  reconciler.start({
    check() {
      const [host] = runtime.hosts
      if (host) harmlessly(() => host.visibility.check())
    },
    renew: (source) => !!source.declaration?.renew(),
    refresh: (source) =>
      harmlessly(() => (source.declaration ??= new Declaration(source)).refresh()),
    settle() {
      names.settle()
      pageChanges.emit()
    },
  })
  return true
}

/**
 * From now on, each mounted tool is placed, checked and given its name. Whatever relies on that
 * calls this: a host, a draft, a form or a status. Other pages never load the code for it.
 */
export const resolveTools = (): void => void runtime.part('resolving', start)
