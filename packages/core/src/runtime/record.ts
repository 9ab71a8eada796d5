import type { CallEvent, JournalEntry } from '../journal/types.js'
import { harmlessly } from '../shared/harmlessly.js'
import { runtime } from './runtime.js'
import type { RegistryState } from './types.js'

const HISTORY_LIMIT = 200

export function record(
  registry: RegistryState,
  entry: JournalEntry,
  values?: Pick<CallEvent, 'input' | 'result'>,
  thrown?: Pick<CallEvent, 'cause'>,
): void {
  const { options } = registry
  const event = { ...entry, at: Date.now(), ...(options.recordValues && values) }
  // Each navigation lists and removes tools, which would push the calls out of the history.
  if (entry.type !== 'registration') {
    registry.history = [...registry.history.slice(1 - HISTORY_LIMIT), event]
  }
  harmlessly(() => options.onEvent?.({ ...event, ...thrown }))
  runtime.events.emit({ ...event, ...values }, registry)
}

/** Logs and records a tool's fault, and returns the error for its status. */
export function reportFault(registry: RegistryState, tool: string, reason: string): Error {
  const error = new Error(`Tool "${tool}": ${reason}`)
  console.error('[toolmount]', error.message)
  record(registry, { type: 'error', tool, error: error.message })
  return error
}
