/** Runs a listener so that neither a throw nor a rejection reaches the caller. */
export function harmlessly(run: () => unknown): void {
  try {
    const result = run()
    if (result instanceof Promise) result.catch(console.error)
  } catch (error) {
    console.error(error)
  }
}
