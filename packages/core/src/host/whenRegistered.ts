import { areHostsSettling } from '../page/PageWatch.js'
import { runtime } from '../runtime/runtime.js'

/** Resolves once the hosts have taken or refused every tool that is mounted. */
export function whenRegistered(): Promise<void> {
  return new Promise((resolve) => {
    function check(): void {
      if (areHostsSettling()) return
      stop()
      resolve()
    }
    runtime.reconciler.flush()
    const stop = runtime.pageChanges.subscribe(check)
    check()
  })
}
