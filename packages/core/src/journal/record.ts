import type { RegistryState } from '../registry.js'
import { createEmitter } from '../shared/createEmitter.js'
import { harmlessly } from '../shared/harmlessly.js'
import type { CallEvent, JournalEntry, JournalEvent } from './types.js'

const HISTORY_LIMIT = 200

/** Every event of every registry, with arguments and results: for the test agent and inspector. */
export const journal = /* @__PURE__ */ createEmitter<[JournalEvent, RegistryState]>()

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
  journal.emit({ ...event, ...values }, registry)
}

/** Logs and records a tool's fault, and returns the error for its status. */
export function reportFault(registry: RegistryState, tool: string, reason: string): Error {
  const error = new Error(`Tool "${tool}": ${reason}`)
  console.error('[toolmount]', error.message)
  record(registry, { type: 'error', tool, error: error.message })
  return error
}
