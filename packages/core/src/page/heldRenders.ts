import { runtime } from '../runtime/runtime.js'

const checks = (): Set<() => boolean> => runtime.part('heldRenders', () => new Set())

/**
 * For a framework whose test helper holds back renders, as React's `act` does. While `isHolding`
 * says so, a result does not wait for them.
 */
export const reportHeldRenders = (isHolding: () => boolean): void => void checks().add(isHolding)

export const areRendersHeld = (): boolean => [...checks()].some((isHolding) => isHolding())
