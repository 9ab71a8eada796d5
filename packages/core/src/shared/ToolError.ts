import type { FailureCode, FailureDetails } from './types.js'

/** Every copy of the library in a page knows this symbol, where `instanceof` knows only its own. */
const BRAND = /* @__PURE__ */ Symbol.for('toolmount.ToolError')

/** Throw it from a handler to answer with your own code and message. */
export class ToolError extends Error {
  override readonly name = 'ToolError'
  readonly code: FailureCode
  readonly details: FailureDetails | undefined

  constructor(code: FailureCode, message: string, details?: FailureDetails) {
    super(message)
    this.code = code
    this.details = details
    Object.defineProperty(this, BRAND, { value: true })
  }
}

export const isToolError = (thrown: unknown): thrown is ToolError => BRAND in Object(thrown)
