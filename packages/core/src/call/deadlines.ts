import { EXECUTE_MS } from '../definition/executeMs.js'
import type { RegistryOptions } from '../definition/registry.js'
import type { AnyTool } from '../definition/tool.js'

const CONFIRM_MS = 45_000
// MCP clients give up at 60 s without telling the page.
const START_BY_MS = 45_000
const ANSWER_BY_MS = 55_000
const GIVE_UP_MS = 60_000

export interface Deadlines {
  executeMs: number
  confirmMs: number
  startBy: number
  answerBy: number
  /** From then on the caller is taken to be gone. */
  goneBy: number
}

/** An app that allows a step more time extends the rest. */
export function deadlinesFor(tool: AnyTool, options: RegistryOptions, from: number): Deadlines {
  const executeMs = tool.timeoutMs ?? EXECUTE_MS
  const confirmMs = options.confirmTimeoutMs ?? CONFIRM_MS
  const extension =
    Math.max(0, executeMs - EXECUTE_MS) + (tool.confirm ? Math.max(0, confirmMs - CONFIRM_MS) : 0)
  return {
    executeMs,
    confirmMs,
    startBy: from + START_BY_MS + extension,
    answerBy: from + ANSWER_BY_MS + extension,
    goneBy: from + GIVE_UP_MS + extension,
  }
}
