// Waiting for renders and conditions.
import { runtime } from '../runtime/runtime.js'
import { clock, nextTask, timeLimit } from './clock.js'

/** A little under 2 s, so that the last look and the answer fit within it. */
export const USUAL_WAIT_MS = 1950
/** For a tool that reports on the page, and can say that it is still loading. Under 5 s, likewise. */
export const LOADING_WAIT_MS = 4900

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

const LOOK_AGAIN_MS = 10

/** Calls `listener` when the DOM or the tools change, until the returned function is called. */
export function onActivity(listener: () => void): () => void {
  const observer = new MutationObserver(listener)
  observer.observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  })
  const unsubscribe = runtime.pageChanges.subscribe(listener)
  return () => {
    observer.disconnect()
    unsubscribe()
  }
}

/** A short pause between two looks at the page, which any activity ends. */
export function nextActivity(): Promise<void> {
  return new Promise((resolve) => {
    const stop = onActivity(wake)
    const cancel = clock.after(LOOK_AGAIN_MS, wake)
    function wake(): void {
      stop()
      cancel()
      resolve()
    }
  })
}

/** Looks again after each change of the page, and every few milliseconds. */
export async function waitWhile(isBusy: () => boolean, { isUrgent = true } = {}): Promise<void> {
  const isLongWait = timeLimit(USUAL_WAIT_MS)
  while (isBusy()) {
    // A hidden tab's timers can be a second late, which would overrun a short limit.
    if (!isUrgent || !document.hidden || isLongWait()) await nextActivity()
    // It also holds an unbroken chain of them to one a minute.
    await nextTask()
  }
}

type Truthy<T> = Exclude<T, false | 0 | '' | null | undefined>

/** Resolves with the first truthy value of `read`. It rejects as soon as `signal` aborts. */
export function until<T>(read: () => T, signal: AbortSignal): Promise<Truthy<T>> {
  return new Promise((resolve, reject) => {
    let value: T
    const abort = (): void => reject(signal.reason)
    signal.addEventListener('abort', abort)
    void waitWhile(() => !signal.aborted && !(value = read()), { isUrgent: false })
      .then(() => (signal.aborted ? abort() : resolve(value as Truthy<T>)), reject)
      .then(() => signal.removeEventListener('abort', abort))
  })
}
