import { clock } from './clock.js'
import { nextTask } from './nextTask.js'

const MAX_TASKS_FOR_TIMER = 200
const MAX_TASKS_PER_MS = 40

/** Waits for a timer. A count of tasks ends the wait where timers are throttled or faked. */
export async function pause(ms: number): Promise<void> {
  let fired = false
  const cancel = clock.after(ms, () => (fired = true))
  const maxTasks = MAX_TASKS_FOR_TIMER + ms * MAX_TASKS_PER_MS
  for (let tasks = 0; !fired && tasks < maxTasks; tasks++) await nextTask()
  cancel()
}

/** Lets work that is already scheduled run: a store's zero timer, then the render it causes. */
export async function yieldToRender(): Promise<void> {
  await pause(0)
  await nextTask()
  await nextTask()
}
