import { nextActivity } from './activity.js'
import { timeLimit, USUAL_WAIT_MS } from './clock.js'
import { nextTask } from './nextTask.js'

export async function waitWhile(isBusy: () => boolean): Promise<void> {
  const isLongWait = timeLimit(USUAL_WAIT_MS)
  while (isBusy()) {
    // A hidden tab's timers can be a second late, which would overrun a short limit.
    if (!document.hidden || isLongWait()) await nextActivity()
    await nextTask()
  }
}
