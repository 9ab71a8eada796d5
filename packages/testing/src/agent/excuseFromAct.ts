// An agent's updates cannot go in `act`: it holds back the renders that a result waits for, and
// a pending call would overlap the test's own `act`. So React is told not to expect it for them.
import { areRendersHeld } from '@toolmount/core/internal'

const FLAG = 'IS_REACT_ACT_ENVIRONMENT'

/** Off to React. Testing Library saves the flag and writes it back later, when this means on. */
const SUSPENDED = 0

let excused = 0

/** Until the returned function is called, React does not warn of updates outside `act`. */
export function excuseFromAct(): () => void {
  excused++
  return () => void excused--
}

/** Puts `excuseFromAct` in force, until the returned function is called. */
export function interceptActFlag(): () => void {
  let value: unknown = Reflect.get(globalThis, FLAG)
  Object.defineProperty(globalThis, FLAG, {
    configurable: true,
    get: () => (value && excused && !areRendersHeld() ? SUSPENDED : value),
    set: (next) => (value = next === SUSPENDED || next),
  })
  return () => Object.defineProperty(globalThis, FLAG, { value, writable: true })
}
