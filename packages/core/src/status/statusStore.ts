import { calls } from '../call/Call.js'
import { names } from '../declare/names.js'
import { resolveTools } from '../declare/resolveTools.js'
import { browserHost, detectHost } from '../host/detectHost.js'
import { runtime } from '../runtime/runtime.js'
import type { Store, ToolProgress } from '../shared/types.js'
import { differIn } from '../shared/values.js'

export interface ToolStatus {
  /** The page has a WebMCP host. */
  supported: boolean
  /** The host has accepted the tool. */
  registered: boolean
  /** Why the tool is not listed. */
  error: Error | undefined
  /** Its handler is at work. */
  running: boolean
  progress: ToolProgress | undefined
  /** Cancels the tool's pending calls. */
  cancel: () => void
}

const KEYS = ['supported', 'registered', 'error', 'running', 'progress'] as const

export function statusStore(name: string): Store<ToolStatus> {
  const { hosts, pageChanges, callChanges } = runtime
  const cancel = (): void => calls.to(name).forEach((call) => call.cancel())
  const initial: ToolStatus = {
    supported: false,
    registered: false,
    error: undefined,
    running: false,
    progress: undefined,
    cancel,
  }
  let status = initial

  return {
    initial,
    subscribe(listener) {
      const stops = [pageChanges.subscribe(listener), callChanges.subscribe(listener)]
      resolveTools()
      detectHost()
      return () => stops.forEach((stop) => stop())
    },
    getSnapshot() {
      const entry = names.get(name)
      const registrations = [...hosts]
        .filter((host) => !host.passive)
        .map((host) => host.answerFor(name))
      const faulty = entry?.owner ? registrations : [entry, ...(entry?.claims ?? [])]
      const running = calls.to(name).filter((call) => call.phase === 'running')
      const loadError = browserHost.error ?? entry?.owner?.extension.agentHalf?.error
      const next: ToolStatus = {
        supported: !!browserHost.context || registrations.length > 0,
        registered: !!entry?.owner && registrations.some((each) => each?.accepted),
        error: faulty.find((each) => each?.error)?.error ?? (entry && loadError),
        running: running.length > 0,
        progress: running.findLast((call) => call.progress)?.progress,
        cancel,
      }
      if (differIn(status, next, KEYS)) status = next
      return status
    },
  }
}
