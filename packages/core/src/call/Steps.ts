import type { ConfirmRequest } from '../definition/tool.js'
import type { BuiltSchema } from '../schema/types.js'
import type { Outcome } from '../shared/types.js'
import type { Call, InputReader } from './Call.js'
import type { CallInput } from './CallInput.js'

/** How a call gets the person's approval. */
export interface Approval {
  /** Takes the document's one confirmation, until the returned function is called. */
  reserve(call: Call): () => void
  /** Waits for a good moment to ask. Resolves with whether it had to wait. */
  waitForPause(call: Call): Promise<boolean>
  /** Resolves only if the person approved. */
  ask(call: Call, words: Omit<ConfirmRequest, 'callId' | 'tool'>): Promise<void>
}

/** The steps that a caller brings to the flow. The person brings none but `readInput`. */
export interface Steps {
  /** The limits and waits that come before the input is read. */
  admit?(call: Call): Promise<void>
  readInput: InputReader
  /** Throws unless the caller knows which record the input would go to. */
  assertSeen?(call: Call, input: CallInput): void
  approval?: Approval
  /** Turns what the handler returned into what the caller gets. */
  checkOutput?(call: Call, schema: BuiltSchema | undefined, returned: unknown): Promise<unknown>
  /** Takes the place of `checkOutput` for a tool with `result`. */
  resultOf?(call: Call, returned: unknown, input: unknown): Promise<unknown>
  /** Waits for the page, and resolves with the outcome to answer with. */
  beforeAnswer?(call: Call, outcome: Outcome): Promise<Outcome>
}
