import { renderClock } from '@toolmount/core/internal/host'
import { shareWhileUsed } from './shareWhileUsed.js'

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

const realClock: typeof renderClock = {
  now: RealDate.now,
  after(ms, run) {
    const timer = start(run, ms)
    return () => cancel(timer)
  },
}

/** Fake timers go on ruling time-outs and the app's timers, but not the wait for a render. */
export const keepRealTime = shareWhileUsed(() => {
  const original = { ...renderClock }
  Object.assign(renderClock, realClock)
  return () => Object.assign(renderClock, original)
})
