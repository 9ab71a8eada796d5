import { enterTestMode, forgetCalls } from '@toolmount/core/internal'
import { excuseFromAct, interceptActFlag } from './excuseFromAct.js'
import { realClock } from './realClock.js'

/** Makes a global change once for all its users, and undoes it when the last one has left. */
function shareWhileUsed(install: () => () => void): () => () => void {
  let users = 0
  let uninstall: () => void
  return () => {
    if (!users++) uninstall = install()
    return () => {
      if (!--users) uninstall()
    }
  }
}

/** Keeps the wait for a render on real time, and the core's own updates clear of `act` warnings. */
export const setUpPage = shareWhileUsed(() => {
  const restoreFlag = interceptActFlag()
  const leave = enterTestMode({
    clock: realClock,
    // Status and activity hooks also update between calls, as when a tool has been registered.
    notify(run) {
      const end = excuseFromAct()
      run()
      end()
    },
  })
  return () => {
    leave()
    restoreFlag()
  }
})

/**
 * The tests of a file share one document. Unless its memory of calls ends with the last agent, the
 * next test would meet this one's rate limits, and join a commit that a mock never finished.
 */
export const isolateTest = shareWhileUsed(() => forgetCalls)
