import type { RegistryOptions } from '../registry.js'
import type { AnyTool } from '../types.js'
import type { Arrival } from './arrival.js'

const EXECUTE_MS = 30_000
const CONFIRM_MS = 45_000
// MCP clients give up at 60 s without telling the page.
const START_BY_MS = 45_000
const ANSWER_BY_MS = 55_000
// No client waits on the person's own commit, and a passkey prompt may stay open for minutes.
const PERSON_EXTRA_MS = 300_000

export interface Deadlines {
  executeMs: number
  confirmMs: number
  startBy: number
  answerBy: number
}

/** An app that allows a step more time extends the rest. */
export function deadlinesFor(tool: AnyTool, options: RegistryOptions, arrival: Arrival): Deadlines {
  const executeMs = tool.timeoutMs ?? EXECUTE_MS
  const confirmMs = options.confirmTimeoutMs ?? CONFIRM_MS
  const extension =
    Math.max(0, executeMs - EXECUTE_MS) + (tool.confirm ? Math.max(0, confirmMs - CONFIRM_MS) : 0)
  const from = arrival.arrivedAt + (arrival.byPerson ? PERSON_EXTRA_MS : 0)
  return {
    executeMs,
    confirmMs,
    startBy: from + START_BY_MS + extension,
    answerBy: from + ANSWER_BY_MS + extension,
  }
}
