/** The time by which a result waits for the page. The test agent keeps it real under fake timers. */
export const renderClock = {
  now: (): number => Date.now(),
  /** Returns a function that cancels the timer. */
  after(ms: number, run: () => void): () => void {
    const timer = setTimeout(run, ms)
    return () => clearTimeout(timer)
  },
}
