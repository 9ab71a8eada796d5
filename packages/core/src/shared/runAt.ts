/** Longer delays overflow `setTimeout`, which then fires at once. */
const MAX_DELAY_MS = 2 ** 31 - 1

/** Returns a function that cancels the timer. */
export function runAt(time: number, run: () => void): () => void {
  const delay = time - Date.now()
  const timer = delay > MAX_DELAY_MS ? undefined : setTimeout(run, delay)
  return () => clearTimeout(timer)
}

/** Resolves as `step` does, or with nothing at `time`. */
export function before<T>(time: number, step: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const cancel = runAt(time, () => resolve(undefined))
    step.then(resolve, reject).finally(cancel)
  })
}
