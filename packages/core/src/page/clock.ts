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
