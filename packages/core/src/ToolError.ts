import type { FailureCode, FailureDetails } from './types.js'

/** Throw it from a handler to answer with your own code and message. */
export class ToolError extends Error {
  override readonly name = 'ToolError'
  readonly code: FailureCode
  readonly details: FailureDetails | undefined

  constructor(code: FailureCode, message: string, details?: FailureDetails) {
    super(message)
    this.code = code
    this.details = details
  }
}
