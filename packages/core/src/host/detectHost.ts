import { pageChanges } from '../shared/changes.js'
import type { ModelContext } from './ModelContext.js'

// A polyfill or an extension may arrive, or replace the host, after the page has mounted.
const LOOK_EVERY_MS = 500
const LOOKS = 21

/** The browser's host. `connecting` is set while its code loads, and `error` if that failed. */
export const browserHost: { context?: ModelContext; connecting?: Promise<void>; error?: Error } = {}

let disconnect: (() => void) | undefined
let looksLeft = 0
let timer: ReturnType<typeof setTimeout> | undefined
let watching: boolean | undefined

type Holder = { modelContext?: ModelContext } | undefined

/** It was on `navigator` until Chrome 149. Later hosts warn when that is read, so it comes last. */
export const findModelContext = (): ModelContext | undefined =>
  (globalThis.document as Holder)?.modelContext ?? (globalThis.navigator as Holder)?.modelContext

async function connectTo(context: ModelContext): Promise<void> {
  try {
    const { adapt, attachHost } = await import('./connect.js')
    const host = await adapt(context)
    if (context === browserHost.context) disconnect = attachHost(host)
    browserHost.error = undefined
  } catch (error) {
    if (!browserHost.error) console.error('[toolmount]', (browserHost.error = error as Error))
  }
  browserHost.connecting = undefined
  pageChanges.emit()
}

function look(): void {
  const context = findModelContext()
  if (context !== browserHost.context) {
    browserHost.context = context
    disconnect?.()
    disconnect = undefined
  }
  clearTimeout(timer)
  if (context && !disconnect) browserHost.connecting ??= connectTo(context)
  if (looksLeft--) timer = setTimeout(look, LOOK_EVERY_MS)
}

/** Looks for a host now and for the next 10 s. Each look also retries code that failed to load. */
export function detectHost(): void {
  if (watching) return
  watching = true
  void Promise.resolve().then(() => {
    watching = false
    looksLeft = LOOKS
    look()
  })
}
