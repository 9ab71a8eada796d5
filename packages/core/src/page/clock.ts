// Time and tasks, also in a background tab and under fake timers.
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
