import type { Call } from '../call/Call.js'
import { record } from '../journal/record.js'
import type { ConfirmationEvent } from '../journal/types.js'
import { ToolError } from '../ToolError.js'
import type { Prompt } from './toPrompt.js'

/** Resolves only if the person approved. */
export async function askPerson(call: Call, prompt: Prompt): Promise<void> {
  const { id: callId, registry, deadlines } = call
  const { name: tool, caller } = call.arrival
  const note = (action: ConfirmationEvent['action']): void =>
    record(registry, { type: 'confirmation', callId, tool, action })

  // Its own signal: a later cancel of the call must not close some other request.
  const withdrawal = new AbortController()
  const { signal } = withdrawal
  let answer: unknown

  async function show(): Promise<unknown> {
    const confirm = registry.options.confirm ?? (await import('../dialog/showDialog.js')).showDialog
    if (!signal.aborted) answer = await confirm({ callId, tool, ...prompt.words }, { signal })
    return answer
  }

  async function ask(): Promise<void> {
    try {
      await (caller?.requestUserInteraction ? caller.requestUserInteraction(show) : show())
    } catch (cause) {
      const message = 'The confirmation could not be shown, so nothing ran: try again.'
      throw Object.assign(new ToolError('failed', message), { cause })
    }
  }

  call.checkpoint()
  call.stopAt(Math.min(Date.now() + deadlines.confirmMs, deadlines.startBy), 'expired')
  note('requested')
  try {
    await call.wait(ask())
    call.checkpoint()
  } catch (thrown) {
    withdrawal.abort()
    note('withdrawn')
    throw thrown
  }
  call.stopAt(deadlines.startBy)

  note(answer === true ? 'approved' : 'declined')
  if (answer !== true) {
    throw new ToolError('declined', 'The person declined, so nothing ran: do not retry unasked.')
  }
}
