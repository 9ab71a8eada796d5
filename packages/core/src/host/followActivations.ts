import { runtime } from '../runtime/runtime.js'
import { detectHost, findModelContext } from './detectHost.js'

export interface ToolActivation {
  type: 'activated' | 'cancelled'
  /** The tool's name. */
  tool: string
}

const EVENTS = ['toolactivated', 'toolactivation', 'toolcancel']

export function followActivations(listener: (activation: ToolActivation) => void): () => void {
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
