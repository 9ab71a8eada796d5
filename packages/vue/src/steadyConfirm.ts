import { ReactiveEffect } from 'vue'

type Confirm = (input: unknown) => unknown

const MAX_READS = 3

/**
 * React's `execute` closes over the same render as `confirm`; Vue's reads live state. So an async
 * `confirm` is read again if that state changes while it is pending.
 */
export function steadyConfirm(confirm: Confirm, readsLeft = MAX_READS): Confirm {
  return (input) => {
    if (!readsLeft) throw new Error('The page kept changing, so nothing ran.')
    let changed = false
    const effect = new ReactiveEffect(() => confirm(input))
    effect.scheduler = () => (changed = true)
    let answer: unknown
    try {
      answer = effect.run()
    } finally {
      if (!(answer instanceof Promise)) effect.stop()
    }
    if (!(answer instanceof Promise)) return answer
    return answer
      .finally(() => effect.stop())
      .then((value) => (changed ? steadyConfirm(confirm, readsLeft - 1)(input) : value))
  }
}
