import { harmlessly } from './harmlessly.js'

export interface Emitter<Args extends unknown[]> {
  subscribe: (listener: (...args: Args) => unknown) => () => void
  emit: (...args: Args) => void
}

export function createEmitter<Args extends unknown[] = []>(): Emitter<Args> {
  const listeners = new Set<(...args: Args) => unknown>()
  return {
    subscribe(listener) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
    emit: (...args) => listeners.forEach((listener) => harmlessly(() => listener(...args))),
  }
}
