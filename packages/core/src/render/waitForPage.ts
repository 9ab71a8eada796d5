import { flushAll } from '../declare/reconcile.js'
import { unanswered } from '../host/hosts.js'
import { actScope } from '../shared/actScope.js'
import { nap, onActivity } from './nap.js'
import { nextTask, yieldToRender } from './nextTask.js'
import { providers, type RenderWatcher } from './providers.js'
import { renderClock } from './renderClock.js'
import { watchNavigation } from './watchNavigation.js'

/** A little under 2 s, so that the last look and the answer fit within it. */
const MAX_WAIT_MS = 1950
/** A page that animates without pause is never still, so stillness is only tried for so long. */
const MAX_RESTLESS_ROUNDS = 10

async function waitWhile(isBusy: () => boolean, end: number): Promise<void> {
  while (isBusy() && renderClock.now() < end) {
    // A hidden tab's timers can be a second late, which would overrun the limit.
    if (!document.hidden) await nap()
    await nextTask()
  }
}

const endBy = (deadline: number): number =>
  renderClock.now() + Math.min(deadline - Date.now(), MAX_WAIT_MS)

/** Waits until the hosts have taken in the current tool list. */
export const waitForHosts = (deadline = Infinity): Promise<void> =>
  waitWhile(() => unanswered.size > 0, endBy(deadline))

/** Call it before a handler runs. Its result waits until the page shows what the handler did. */
export function watchPage(own?: RenderWatcher): (deadline: number) => Promise<void> {
  const done = new AbortController()
  const checks = [
    watchNavigation([...providers]),
    ...[...providers].map((provider) => provider.watchRender(done.signal)),
    ...(own ? [own(done.signal)] : []),
  ]
  // Inside a test's `act`, React renders only after the call has answered.
  const canRender = (): boolean => process.env.NODE_ENV === 'production' || !actScope.isOpen()
  const isBusy = (): boolean =>
    unanswered.size > 0 || (canRender() && checks.some((check) => check()))

  return async (deadline) => {
    const end = endBy(deadline)
    let restless: boolean
    const stop = onActivity(() => (restless = true))
    // An effect can set more state, so the page is done only after a round with no change.
    for (let rounds = 0; renderClock.now() < end;) {
      restless = false
      await yieldToRender()
      flushAll()
      if (isBusy()) await waitWhile(isBusy, end)
      else if (!restless || ++rounds === MAX_RESTLESS_ROUNDS) break
    }
    stop()
    done.abort()
    flushAll()
  }
}
