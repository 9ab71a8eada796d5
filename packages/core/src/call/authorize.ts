import type { CallInfo } from '../definition/registry.js'
import { ToolError } from '../shared/ToolError.js'
import type { Call } from './Call.js'

export const infoOf = ({ arrival, effect }: Call, input: unknown): CallInfo => ({
  tool: arrival.name,
  effect,
  input,
  byPerson: arrival.caller.byPerson,
})

/** Anything but `true` refuses. */
export function assertAllowed(verdict: unknown): void {
  if (verdict === true) return
  const reason = typeof verdict === 'string' && verdict
  throw new ToolError('forbidden', reason || 'The person is not allowed to do this.')
}

export const isGuarded = ({ registry, tool }: Call): boolean =>
  !!(registry.options.authorize || tool.authorize)

/** Asks the registry, and then the tool. */
export async function authorize(call: Call, input: unknown): Promise<void> {
  const { options } = call.registry
  if (options.authorize) {
    call.checkpoint()
    assertAllowed(await call.wait(options.authorize(infoOf(call, input))))
  }
  if (call.tool.authorize) {
    call.checkpoint()
    assertAllowed(await call.wait(call.tool.authorize(input)))
  }
}
