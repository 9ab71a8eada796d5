import { runtime } from '../runtime/runtime.js'
import { clock } from './clock.js'

const LOOK_AGAIN_MS = 10

/** Calls `listener` when the DOM or the tools change, until the returned function is called. */
export function onActivity(listener: () => void): () => void {
  const observer = new MutationObserver(listener)
  observer.observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  })
  const unsubscribe = runtime.pageChanges.subscribe(listener)
  return () => {
    observer.disconnect()
    unsubscribe()
  }
}

/** A short pause between two looks at the page, which any activity ends. */
export function nextActivity(): Promise<void> {
  return new Promise((resolve) => {
    const stop = onActivity(wake)
    const cancel = clock.after(LOOK_AGAIN_MS, wake)
    function wake(): void {
      stop()
      cancel()
      resolve()
    }
  })
}
