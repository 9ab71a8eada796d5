import { clock } from './clock.js'

/** A message, since a background tab throttles timers and gets no animation frames. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    // Jest's jsdom has none.
    if (typeof MessageChannel === 'undefined') return void clock.after(0, resolve)
    const { port1, port2 } = new MessageChannel()
    port1.onmessage = () => {
      port1.close()
      resolve()
    }
    port2.postMessage(0)
  })
}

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

const FRAME_WAIT_MS = 100

/** Waits for the next animation frame, where the page gets any. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    if (document.hidden || typeof requestAnimationFrame === 'undefined') return resolve()
    const cancel = clock.after(FRAME_WAIT_MS, resolve)
    requestAnimationFrame(() => {
      cancel()
      resolve()
    })
  })
}
