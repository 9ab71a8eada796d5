// Tasks, timers and the clock, under the test's control. Vitest's fake timers are too slow for it.
/** Code that polls through this many tasks in a row is waiting for a timer. */
const POLLING_TASKS = 40
const POLLING_STEP_MS = 25

const tasks = []
const timers = new Set()
/** The time by which timers fire. `Date` also counts the time for which the page was frozen. */
let awakeMs = 0
let frozenMs = 0

export const timeGlobals = {
  Date: class extends Date {
    static now = () => awakeMs + frozenMs
  },
  MessageChannel: class {
    port1 = { close() {} }
    port2 = { postMessage: () => tasks.push(() => this.port1.onmessage()) }
  },
  setTimeout(run, ms = 0) {
    const timer = { run, at: awakeMs + Math.max(0, ms) }
    timers.add(timer)
    return timer
  },
  clearTimeout: (timer) => void timers.delete(timer),
}

export const awakeTime = () => awakeMs

/** The clock jumps while no timer fires, as in the back/forward cache or on a sleeping laptop. */
export const freezeFor = (ms) => void (frozenMs += ms)

/** Keeps two steps from having one time, and so from timing out together. */
export const tick = () => void awakeMs++

export const clearTimers = () => timers.clear()

/** Fires the earliest timer that is due by `time`, or else moves the clock there. */
function fireNext(time) {
  let next
  for (const timer of timers) if (timer.at <= time && !(next?.at <= timer.at)) next = timer
  awakeMs = Math.max(awakeMs, next?.at ?? time)
  timers.delete(next)
  next?.run()
  return !!next
}

const endOfMicrotasks = () => new Promise((resolve) => process.nextTick(resolve))

/** Runs the pending microtasks, then at most `count` tasks. */
export async function runTasks(count = Infinity) {
  await endOfMicrotasks()
  for (let done = 0; done < count && tasks.length; done++) {
    const time = awakeMs + (done % POLLING_TASKS === POLLING_TASKS - 1 ? POLLING_STEP_MS : 0)
    while (fireNext(time)) await endOfMicrotasks()
    tasks.shift()()
    await endOfMicrotasks()
  }
}

export async function passTime(ms) {
  const time = awakeMs + ms
  do await runTasks()
  while (fireNext(time))
}
