import type { RenderWatcher } from '../definition/binding.js'
import { timeLimit, USUAL_WAIT_MS } from './clock.js'
import { areHostsSettling, PageWatch } from './PageWatch.js'
import { waitWhile } from './waitWhile.js'

/** Says when the usual wait for the page is over, or `deadline` has passed. */
export const usualLimit = (deadline = Infinity): (() => boolean) =>
  timeLimit(Math.min(deadline - Date.now(), USUAL_WAIT_MS))

/** Waits until the hosts have taken in the current tool list. */
export function waitForHosts(deadline?: number): Promise<void> {
  const isOver = usualLimit(deadline)
  return waitWhile(() => areHostsSettling() && !isOver())
}

/** Call it before a change. Its result waits until the page shows that change, and never rejects. */
export function watchPage(watchRender?: RenderWatcher): (deadline: number) => Promise<void> {
  const page = new PageWatch({ watchRender })
  return async (deadline) => {
    await page.waitForRenders(usualLimit(deadline))
    page.stop()
  }
}
