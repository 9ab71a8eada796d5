import { runtime } from '../runtime/runtime.js'
import type { ModelContext } from './ModelContext.js'

// A polyfill or an extension may arrive, or replace the host, after the page has mounted.
const LOOK_EVERY_MS = 500
const LOOKS = 21

type Holder = { modelContext?: ModelContext } | undefined

/** It was on `navigator` until Chrome 149. Later hosts warn when that is read, so it comes last. */
export const findModelContext = (): ModelContext | undefined =>
  (globalThis.document as Holder)?.modelContext ?? (globalThis.navigator as Holder)?.modelContext

interface BrowserHost {
  context?: ModelContext
  /** Why the code that serves it failed to load. */
  error?: Error
  detect(this: void): void
}

function createBrowserHost(): Readonly<BrowserHost> {
  let connecting: Promise<void> | undefined
  let disconnect: (() => void) | undefined
  let looksLeft = 0
  let timer: ReturnType<typeof setTimeout> | undefined
  let isScheduled: boolean | undefined

  async function connectTo(context: ModelContext): Promise<void> {
    try {
      const { adapt, attachHost } = await import('./connect.js')
      const host = await adapt(context)
      if (context === browser.context) disconnect = attachHost(host)
      browser.error = undefined
    } catch (error) {
      if (!browser.error) console.error('[toolmount]', (browser.error = error as Error))
    }
    connecting = undefined
    runtime.pageChanges.emit()
  }

  function look(): void {
    const context = findModelContext()
    if (context !== browser.context) {
      browser.context = context
      disconnect?.()
      disconnect = undefined
    }
    clearTimeout(timer)
    if (context && !disconnect) connecting ??= connectTo(context)
    if (looksLeft--) timer = setTimeout(look, LOOK_EVERY_MS)
  }

  const browser: BrowserHost = {
    detect() {
      if (isScheduled) return
      isScheduled = true
      void Promise.resolve().then(() => {
        isScheduled = false
        looksLeft = LOOKS
        look()
      })
    },
  }
  return browser
}

/** The host that the browser, a polyfill or an extension gives the page. */
export const browserHost = /* @__PURE__ */ runtime.part('browser', createBrowserHost)

/** Looks for a host now and for the next 10 s. Each look also retries code that failed to load. */
export const detectHost = (): void => browserHost.detect()
