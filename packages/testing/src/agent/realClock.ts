import type { TestMode } from '@toolmount/core/internal'

/** Vitest's and Jest's fake timers keep the originals here, should they be on before this loads. */
interface FakeClock {
  _setTimeout?: typeof setTimeout
  _clearTimeout?: typeof clearTimeout
  _Date?: DateConstructor
}

const {
  _setTimeout: start = setTimeout,
  _clearTimeout: cancel = clearTimeout,
  _Date: RealDate = Date,
} = (setTimeout as { clock?: FakeClock }).clock ?? {}

/** Fake timers go on ruling time-outs and the app's timers, but not the wait for a render. */
export const realClock: TestMode['clock'] = {
  now: RealDate.now,
  after(ms, run) {
    const timer = start(run, ms)
    return () => cancel(timer)
  },
}
