import type { RegistryOptions } from '../definition/registry.js'
import { toJson } from '../shared/toJson.js'
import { isToolError } from '../shared/ToolError.js'
import type { Failure } from '../shared/types.js'

function explain(thrown: unknown, { formatError }: RegistryOptions): string | undefined {
  const text = formatError ? formatError(thrown) : ((thrown as Error | null)?.message ?? thrown)
  // Some libraries put the stack into the message.
  return typeof text === 'string' ? text.replace(/\n\s+at [^]*/, '') : undefined
}

export function toFailure(thrown: unknown, options: RegistryOptions): Failure {
  let error: string | undefined
  try {
    if (isToolError(thrown)) {
      const details = thrown.details && JSON.parse(toJson(thrown.details))
      return { ok: false, code: thrown.code, error: thrown.message, ...details }
    }
    error = explain(thrown, options)
  } catch (fault) {
    // A broken `formatError` must not let through the message that it was meant to hide.
    console.error(fault)
    if (isToolError(thrown)) return { ok: false, code: thrown.code, error: thrown.message }
  }
  return { ok: false, code: 'failed', error: error || 'The tool failed.' }
}
