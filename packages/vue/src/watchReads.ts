import type { Reads } from '@toolmount/core/binding'
import { effectScope, watchSyncEffect } from 'vue'

/** Notices a change in the reactive state that a function has read. */
export function watchReads(onChange?: () => void): Reads {
  // Detached, so that it cannot end with whichever component happens to be current.
  const scope = effectScope(true)
  const reads: Reads = {
    changed: false,
    track<T>(read: () => T): T {
      if (!scope.active) return read()
      // Vue would hand an error to the app's handler, so the outcome is carried out of the effect.
      let outcome: (() => T) | undefined
      scope.run(() =>
        watchSyncEffect(() => {
          if (outcome) {
            reads.changed = true
            onChange?.()
            return
          }
          try {
            const value = read()
            outcome = () => value
          } catch (error) {
            outcome = () => {
              throw error
            }
          }
        }),
      )
      return outcome!()
    },
    stop: () => scope.stop(),
  }
  return reads
}
