import type { Agent, ShownRequest } from '../Agent.js'
import { NoConfirmationError } from '../messages.js'

/** Resolves with the call's result, having let `decide` answer the confirmation if one opened. */
export async function callAndAnswer(
  agent: Agent,
  { tool, input }: { tool: string; input: unknown },
  decide: (request: ShownRequest) => Promise<boolean>,
): Promise<unknown> {
  const missing = await agent.waitFor(tool).catch((error: Error) => error)
  if (missing) return { ok: false, code: 'unavailable', error: missing.message }

  const controller = new AbortController()

  async function answer(): Promise<void> {
    try {
      if (await decide(await agent.confirmation())) await agent.approve()
      else await agent.decline()
    } catch (error) {
      if (error instanceof NoConfirmationError) return
      controller.abort()
      throw error
    }
  }

  const [result] = await Promise.all([
    agent.call(tool, input, { signal: controller.signal }),
    answer(),
  ])
  return result
}
