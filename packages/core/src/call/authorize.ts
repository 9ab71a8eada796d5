import { ToolError } from '../ToolError.js'
import type { Call } from './Call.js'

/** Anything but `true` refuses. */
export async function authorize(call: Call, input: unknown): Promise<void> {
  if (!call.tool.authorize) return
  call.checkpoint()
  const verdict = await call.wait(call.tool.authorize(input))
  if (verdict === true) return
  const reason = typeof verdict === 'string' && verdict
  throw new ToolError('forbidden', reason || 'The person is not allowed to do this.')
}
