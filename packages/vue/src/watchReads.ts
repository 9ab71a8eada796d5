import type { Reads } from '@toolmount/core/internal'
import { ReactiveEffect } from 'vue'

/** Notices a change in the reactive state that a function has read. */
export function watchReads(): Reads {
  let effect: ReactiveEffect | undefined
  const reads: Reads = {
    changed: false,
    track(read) {
      effect = new ReactiveEffect(read)
      effect.scheduler = () => (reads.changed = true)
      return effect.run()
    },
    stop: () => effect?.stop(),
  }
  return reads
}
