// Waiting for tasks, renders and conditions, also in a background tab and under fake timers.
import { runtime } from '../runtime/runtime.js'

export interface TimeSource {
  now(): number
  /** Returns a function that cancels the timer. */
  after(ms: number, run: () => void): () => void
}

const globalTimers: TimeSource = {
  now: () => Date.now(),
  after(ms, run) {
    const timer = setTimeout(run, ms)
    return () => clearTimeout(timer)
  },
}

class Clock implements TimeSource {
  #source = globalTimers

  now(): number {
    return this.#source.now()
  }

  after(ms: number, run: () => void): () => void {
    return this.#source.after(ms, run)
  }

  /** With no argument, the global timers again. */
  setSource(source = globalTimers): void {
    this.#source = source
  }
}

/** The time by which a result waits for the page. The test agent keeps it real under fake timers. */
export const clock = /* @__PURE__ */ runtime.part('clock', () => new Clock())

/** A little under 2 s, so that the last look and the answer fit within it. */
export const USUAL_WAIT_MS = 1950
/** For a tool that reports on the page, and can say that it is still loading. Under 5 s, likewise. */
export const LOADING_WAIT_MS = 4900

/** Resolves as `step` does, or with nothing after `ms`. */
export function within<T>(ms: number, step: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const cancel = clock.after(ms, () => resolve(undefined))
    step.then(resolve, reject).finally(cancel)
  })
}

/** Returns a check for whether `ms` have passed since now. */
export function timeLimit(ms: number): () => boolean {
  const end = clock.now() + ms
  return () => clock.now() >= end
}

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
