/** Longer delays overflow `setTimeout`, which then fires at once. */
const MAX_DELAY_MS = 2 ** 31 - 1

/** Returns a function that cancels the timer. */
export function runAt(time: number, run: () => void): () => void {
  const delay = time - Date.now()
  const timer = delay > MAX_DELAY_MS ? undefined : setTimeout(run, delay)
  return () => clearTimeout(timer)
}
