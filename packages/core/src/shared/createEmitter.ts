import { harmlessly } from './harmlessly.js'

export interface Emitter<Args extends unknown[] = []> {
  subscribe: (listener: (...args: Args) => unknown) => () => void
  emit: (...args: Args) => void
}

/** `notify` runs each listener. */
export function createEmitter<Args extends unknown[] = []>(notify = harmlessly): Emitter<Args> {
  const listeners = new Set<(...args: Args) => unknown>()
  return {
    subscribe(listener) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
    emit: (...args) => listeners.forEach((listener) => notify(() => listener(...args))),
  }
}
