import { detectHost, findModelContext } from '../host/detectHost.js'
import { runtime } from '../runtime/runtime.js'

export interface ToolActivation {
  type: 'activated' | 'cancelled'
  /** The tool's name. */
  tool: string
}

const EVENTS = ['toolactivated', 'toolactivation', 'toolcancel']

/**
 * Calls `listener` when the browser says that an agent has invoked a tool or cancelled its call,
 * until the returned function is called.
 */
export function onToolActivation(listener: (activation: ToolActivation) => void): () => void {
  if (typeof document === 'undefined') return () => {}
  let last: { text: string; source: string } | undefined

  function relay(event: Event): void {
    const type = event.type === 'toolcancel' ? 'cancelled' : 'activated'
    const tool = (event as { toolName?: string }).toolName ?? ''
    const text = `${type} ${tool}`
    const source = `${event.type} ${event.currentTarget === window}`
    // A host may announce one thing under both names, or in both places.
    if (last?.text === text && last.source !== source) return
    last = { text, source }
    listener({ type, tool })
  }

  // Some hosts are not event targets, and one may appear later.
  const targets = new Set<Partial<EventTarget> | undefined>([window])
  function listen(): void {
    targets.add(findModelContext() as Partial<EventTarget> | undefined)
    for (const target of targets) EVENTS.forEach((type) => target?.addEventListener?.(type, relay))
  }

  const unsubscribe = runtime.pageChanges.subscribe(listen)
  listen()
  detectHost()
  return () => {
    unsubscribe()
    for (const target of targets) {
      EVENTS.forEach((type) => target?.removeEventListener?.(type, relay))
    }
  }
}
