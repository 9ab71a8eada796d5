import { nextActivity } from './activity.js'
import { nextTask } from './nextTask.js'

type Truthy<T> = Exclude<T, false | 0 | '' | null | undefined>

export function until<T>(read: () => T, signal: AbortSignal): Promise<Truthy<T>> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason)
    signal.addEventListener('abort', abort)

    async function poll(): Promise<Truthy<T>> {
      for (;;) {
        signal.throwIfAborted()
        const value = read()
        if (value) return value as Truthy<T>
        await nextActivity()
        // A background tab holds an unbroken chain of timers to one a minute.
        await nextTask()
      }
    }
    void poll()
      .then(resolve, reject)
      .then(() => signal.removeEventListener('abort', abort))
  })
}
