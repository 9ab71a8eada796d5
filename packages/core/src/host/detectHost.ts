import { pageChanges } from '../shared/changes.js'
import type { ModelContext } from './ModelContext.js'

// A polyfill or an extension may arrive after the page has mounted.
const LOOK_EVERY_MS = 500
const LOOKS = 21

/** The browser's host. `connecting` is set while its code loads, and `error` if that failed. */
export const browserHost: { context?: ModelContext; connecting?: Promise<void>; error?: Error } = {}

let disconnect: (() => void) | undefined
let looksLeft = 0
let timer: ReturnType<typeof setTimeout> | undefined
let watching: boolean | undefined

export const findModelContext = (): ModelContext | undefined =>
  (globalThis.document as { modelContext?: ModelContext } | undefined)?.modelContext

async function connectTo(context: ModelContext): Promise<void> {
  try {
    const { connect } = await import('./connect.js')
    if (context === findModelContext()) disconnect = connect(context)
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
  if (disconnect) return
  if (context) browserHost.connecting ??= connectTo(context)
  if (looksLeft--) timer = setTimeout(look, LOOK_EVERY_MS)
}

/** Looks for a host now, and for the next 10 s if there is none or its code fails to load. */
export function detectHost(): void {
  if (watching) return
  watching = true
  void Promise.resolve().then(() => {
    watching = false
    looksLeft = LOOKS
    look()
  })
}
