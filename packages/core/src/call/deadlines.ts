import type { RegistryOptions } from '../definition/registry.js'
import { asksPerson, EXECUTE_MS, type AnyTool } from '../definition/tool.js'
import { runAt } from '../shared/runAt.js'

const CONFIRM_MS = 300_000
// Most MCP clients give up at 60 s without telling the page.
const START_BY_MS = 45_000
const ANSWER_BY_MS = 55_000
const GIVE_UP_MS = 60_000

export interface Deadlines {
  executeMs: number
  /** For the person's answer to a request. */
  confirmMs: number
  /** For the person to stop typing, and for their passkey. */
  personMs: number
  startBy: number
  answerBy: number
  /** From then on the caller is taken to be gone. */
  goneBy: number
}

/** An app that allows a handler more time extends the rest. */
export function deadlinesFor(tool: AnyTool, options: RegistryOptions, from: number): Deadlines {
  const executeMs = tool.timeoutMs ?? EXECUTE_MS
  const confirmMs = options.confirmTimeoutMs ?? CONFIRM_MS
  const start = from + Math.max(0, executeMs - EXECUTE_MS)
  // Its agent is told to ask later, so an approved handler gets all of its time.
  const late = asksPerson(tool) ? executeMs : 0
  return {
    executeMs,
    confirmMs,
    personMs: Math.max(confirmMs, CONFIRM_MS),
    startBy: start + START_BY_MS,
    answerBy: start + ANSWER_BY_MS + late,
    goneBy: start + GIVE_UP_MS + late,
  }
}

/** A deadline that can be moved. It costs no timer until it is started. */
export class Timer {
  readonly #onTime: () => void
  #deadline = Infinity
  #cancel?: () => void

  constructor(onTime: () => void) {
    this.#onTime = onTime
  }

  get isPast(): boolean {
    return Date.now() > this.#deadline
  }

  moveTo(deadline: number): void {
    this.#deadline = deadline
    if (this.#cancel) this.start()
  }

  start(): void {
    this.stop()
    this.#cancel = runAt(this.#deadline, this.#onTime)
  }

  stop(): void {
    this.#cancel?.()
    this.#cancel = undefined
  }
}
