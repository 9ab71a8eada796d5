import { vi } from 'vitest'

/**
 * Counts the tasks in which the browser's list is touched, for tools that are registered from now
 * on. `take()` gives the number since it was last called.
 */
export function countChanges() {
  const context = document.modelContext
  const register = context.registerTool.bind(context)
  let count = 0
  let isCounted = false

  function touch() {
    if (isCounted) return
    isCounted = true
    count++
    // It runs ahead of the timers and messages that are already waiting.
    void scheduler.postTask(() => (isCounted = false), { priority: 'user-blocking' })
  }

  vi.spyOn(context, 'registerTool').mockImplementation((tool, options) => {
    touch()
    options.signal.addEventListener('abort', touch)
    return register(tool, options)
  })
  return {
    take() {
      const taken = count
      count = 0
      isCounted = false
      return taken
    },
  }
}
