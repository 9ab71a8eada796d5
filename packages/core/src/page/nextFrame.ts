import { clock } from './clock.js'

const FRAME_WAIT_MS = 100

/** Waits for the next animation frame, where the page gets any. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    if (document.hidden || typeof requestAnimationFrame === 'undefined') return resolve()
    const cancel = clock.after(FRAME_WAIT_MS, resolve)
    requestAnimationFrame(() => {
      cancel()
      resolve()
    })
  })
}
