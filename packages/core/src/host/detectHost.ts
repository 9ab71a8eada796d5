import { runtime } from '../runtime/runtime.js'
import type { Emitter } from '../shared/createEmitter.js'
import type { ModelContext } from './ModelContext.js'

// A polyfill or an extension may arrive, or replace the host, after the page has mounted.
const LOOK_EVERY_MS = 500
const LOOKS = 21
// A server or a network may come back with no `online` event.
const RETRY_EVERY_MS = 30_000

type Holder = { modelContext?: ModelContext } | undefined

/** It was on `navigator` until Chrome 149. Later hosts warn when that is read, so it comes last. */
export const findModelContext = (): ModelContext | undefined =>
  (globalThis.document as Holder)?.modelContext ?? (globalThis.navigator as Holder)?.modelContext

function askAgentsToWait(context: ModelContext, ready: Promise<void>): void {
  try {
    context.waitForToolsUntil?.(ready)
  } catch {
    // The page may not use tools, and each registration will say so.
  }
}

type HostCode = typeof import('./connect.js')

const fetchCode = (): Promise<HostCode> => import('./connect.js')

interface BrowserHost {
  context?: ModelContext
  /** Why the code that serves it failed to load. */
  error?: Error
  /** Tells of each look for a host. */
  looks: Emitter
  detect(this: void): void
  notice(this: void): void
  /** For an app that has bundled the code. */
  provide(code: HostCode): void
  /** After a failed download, makes sure that there will be another look. */
  retryLater(): void
}

function createBrowserHost(): Readonly<BrowserHost> {
  let code: HostCode | undefined
  let connecting: Promise<void> | undefined
  let disconnect: (() => void) | undefined
  let looksLeft = 0
  let timer: ReturnType<typeof setTimeout> | undefined
  let isScheduled: boolean | undefined
  let isWanted: boolean | undefined

  /** Resolves when the host has answered for each mounted tool, or the code has failed to load. */
  async function connectTo(context: ModelContext): Promise<void> {
    let registered: Promise<void> | undefined
    try {
      const { adapt, attachHost, whenRegistered } = code ?? (await fetchCode())
      const host = await adapt(context)
      if (context === browser.context) disconnect = attachHost(host, () => import('./callFlow.js'))
      registered = whenRegistered()
      browser.error = undefined
    } catch (error) {
      if (!browser.error) console.error('[toolmount]', (browser.error = error as Error))
      browser.retryLater()
    }
    connecting = undefined
    runtime.pageChanges.emit()
    return registered
  }

  /** So that the code travels while the app starts and loads its data. */
  async function prefetchCode(): Promise<void> {
    try {
      if (findModelContext()) code ??= await fetchCode()
    } catch {
      // The first tool to mount tries again, and reports a failure.
    }
  }

  function lookIn(ms: number): void {
    clearTimeout(timer)
    timer = setTimeout(look, ms)
  }

  function look(): void {
    const context = findModelContext()
    if (context !== browser.context) {
      browser.context = context
      disconnect?.()
      disconnect = undefined
    }
    if (context && !disconnect && !connecting) {
      connecting = connectTo(context)
      askAgentsToWait(context, connecting)
    }
    browser.looks.emit()
    if (looksLeft-- > 0) lookIn(LOOK_EVERY_MS)
  }

  const browser: BrowserHost = {
    looks: runtime.createEmitter(),
    detect() {
      if (isScheduled) return
      isScheduled = isWanted = true
      const { navigation } = window as { navigation?: EventTarget }
      navigation?.addEventListener('currententrychange', browser.notice)
      window.addEventListener('popstate', browser.notice)
      window.addEventListener('focus', browser.notice, true)
      void Promise.resolve().then(() => {
        isScheduled = false
        looksLeft = LOOKS
        look()
      })
    },
    notice() {
      if (isWanted && findModelContext() !== browser.context) browser.detect()
    },
    provide: (bundled) => void (code = bundled),
    retryLater() {
      window.addEventListener('online', browser.detect, { once: true })
      if (looksLeft < 0) lookIn(RETRY_EVERY_MS)
    },
  }
  void prefetchCode()
  return browser
}

/** The host that the browser, a polyfill or an extension gives the page. */
export const browserHost = /* @__PURE__ */ runtime.part('browser', createBrowserHost)

/**
 * Looks for a host now and for the next 10 s, and for as long as its code fails to load. After
 * that, each navigation and focus is one more look.
 */
export const detectHost = (): void => browserHost.detect()

/** One more look, cheap enough for a binding to take after each render. */
export const noticeHost = (): void => browserHost.notice()
