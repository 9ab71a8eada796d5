// An agent's updates cannot go in `act`: it holds back the renders that a result waits for, and
// a pending call would overlap the test's own `act`. So React is told not to expect it for them.
import { actScope } from '@toolmount/core/internal'
import { callChanges, journal, pageChanges } from '@toolmount/core/internal/host'
import { shareWhileUsed } from './shareWhileUsed.js'

const FLAG = 'IS_REACT_ACT_ENVIRONMENT'

/** Off to React. Testing Library saves the flag and writes it back later, when this means on. */
const SUSPENDED = 0

let excused = 0

/** Until the returned function is called, React does not warn of updates outside `act`. */
export function excuseFromAct(): () => void {
  excused++
  return () => void excused--
}

function interceptFlag(): () => void {
  let value: unknown = Reflect.get(globalThis, FLAG)
  Object.defineProperty(globalThis, FLAG, {
    configurable: true,
    get: () => (value && excused && !actScope.isOpen() ? SUSPENDED : value),
    set: (next) => (value = next === SUSPENDED || next),
  })
  return () => Object.defineProperty(globalThis, FLAG, { value, writable: true })
}

/** Status and activity hooks also update between calls, as when a tool has been registered. */
function excuseEmitter<Args extends unknown[]>(emitter: { emit(...args: Args): void }): () => void {
  const { emit } = emitter
  emitter.emit = (...args) => {
    const end = excuseFromAct()
    emit(...args)
    end()
  }
  return () => (emitter.emit = emit)
}

/** Puts `excuseFromAct` in force. The app's own updates between calls still warn. */
export const watchAct = shareWhileUsed(() => {
  const undo = [
    interceptFlag(),
    excuseEmitter(pageChanges),
    excuseEmitter(callChanges),
    excuseEmitter(journal),
  ]
  return () => undo.forEach((each) => each())
})
