import type { RenderWatcher } from '../definition/binding.js'
import { runtime } from '../runtime/runtime.js'
import { harmlessly } from '../shared/harmlessly.js'
import { nextActivity, onActivity } from './activity.js'
import { clock } from './clock.js'
import { areRendersHeld } from './heldRenders.js'
import { nextTask, yieldToRender } from './nextTask.js'
import { mountedProviders } from './Provider.js'
import { watchNavigation } from './watchNavigation.js'

/** A little under 2 s, so that the last look and the answer fit within it. */
const MAX_WAIT_MS = 1950
/** A page that animates without pause is never still, so stillness is only tried for so long. */
const MAX_RESTLESS_ROUNDS = 10

/** Waits until the page has caught up, but not past `deadline`. It never rejects. */
export type PageWait = (deadline: number) => Promise<void>

async function waitWhile(isBusy: () => boolean, end: number): Promise<void> {
  while (isBusy() && clock.now() < end) {
    // A hidden tab's timers can be a second late, which would overrun the limit.
    if (!document.hidden) await nextActivity()
    await nextTask()
  }
}

const endBy = (deadline: number): number =>
  clock.now() + Math.min(deadline - Date.now(), MAX_WAIT_MS)

const areHostsSettling = (): boolean => [...runtime.hosts].some((host) => host.isSettling())

/** Waits until the hosts have taken in the current tool list. */
export const waitForHosts = (deadline = Infinity): Promise<void> =>
  waitWhile(areHostsSettling, endBy(deadline))

/** A watcher that throws has nothing more to say, and the call goes on without it. */
function startWatcher(watch: RenderWatcher | undefined, done: AbortSignal): () => boolean {
  let check: (() => boolean) | undefined
  harmlessly(() => (check = watch?.(done)))
  return () => {
    try {
      return !!check?.()
    } catch (error) {
      console.error(error)
      check = undefined
      return false
    }
  }
}

/** Call it before a handler runs. Its result waits until the page shows what the handler did. */
export function watchPage(own?: RenderWatcher): PageWait {
  const done = new AbortController()
  const providers = mountedProviders()
  const watchers = [...providers.map((provider) => provider.watchRender), own]
  const checks = [
    watchNavigation(providers),
    ...watchers.map((watch) => startWatcher(watch, done.signal)),
  ]
  // Inside a test's `act`, React renders only after the call has answered.
  const canRender = (): boolean => process.env.NODE_ENV === 'production' || !areRendersHeld()
  const isBusy = (): boolean =>
    areHostsSettling() || (canRender() && checks.some((check) => check()))

  return async (deadline) => {
    const end = endBy(deadline)
    let restless: boolean
    const stop = onActivity(() => (restless = true))
    // An effect can set more state, so the page is done only after a round with no change.
    for (let rounds = 0; clock.now() < end;) {
      restless = false
      await yieldToRender()
      runtime.reconciler.flushAll()
      if (isBusy()) await waitWhile(isBusy, end)
      else if (!restless || ++rounds === MAX_RESTLESS_ROUNDS) break
    }
    stop()
    done.abort()
    runtime.reconciler.flushAll()
  }
}
