import type { Approval, Call } from '../call/Call.js'
import type { CallInput } from '../call/CallInput.js'
import { names } from '../declare/names.js'
import type { ConfirmRequest } from '../definition/tool.js'
import type { ConfirmationEvent } from '../journal/types.js'
import { watchPage } from '../page/PageWatch.js'
import { typing } from '../page/typing.js'
import { visibility } from '../page/visibility.js'
import { record } from '../runtime/record.js'
import { runtime, sharedByAllVersions } from '../runtime/runtime.js'
import { ToolError } from '../shared/ToolError.js'
import { confirmerOf } from './confirmerOf.js'

/** A tool that is out of sight keeps its call, unless another tool now answers to its name. */
function hasLostName({ arrival, declaration }: Call): boolean {
  const owner = names.get(arrival.name)?.owner
  return owner ? owner !== declaration : !declaration.obscured
}

const reserve: Approval['reserve'] = (call) => {
  const shared = sharedByAllVersions()
  if (shared.confirming) {
    throw new ToolError('busy', 'Another confirmation is open: try again once it is answered.')
  }
  shared.confirming = true
  const followName = (): void => {
    if (call.hasStarted || !hasLostName(call)) return
    call.stop('cancelled', 'The page changed during the confirmation')
  }
  const unsubscribe = runtime.pageChanges.subscribe(followName)
  followName()
  return () => {
    unsubscribe()
    shared.confirming = false
  }
}

/** A key that was meant for the page would answer a confirmation that takes the focus. */
const mustWait = ({ registry }: Call): boolean =>
  typing.isUnderWay && !confirmerOf(registry).scripted

const waitForPause: Approval['waitForPause'] = async (call) => {
  if (!mustWait(call)) return false
  await call.waitForPerson(() => typing.stopped())
  return true
}

/** The app's own words may leave out what matters, so a request also has the change itself. */
function subjectOf({ changes, sent }: CallInput): Pick<ConfirmRequest, 'changes' | 'input'> {
  return JSON.parse(JSON.stringify(changes ? { changes } : { input: sent }))
}

const ask: Approval['ask'] = async (call, words) => {
  const { id: callId, registry, deadlines } = call
  const { name: tool } = call.arrival
  const note = (action: ConfirmationEvent['action']): void =>
    record(registry, { type: 'confirmation', callId, tool, action })

  // Its own signal: a later cancel of the call must not close some other request.
  const withdrawal = new AbortController()
  const { signal } = withdrawal
  const request = { callId, tool, ...words, ...subjectOf(call.input!) }
  let answer: unknown

  async function show(): Promise<unknown> {
    const confirm =
      confirmerOf(registry).confirm ?? (await import('../dialog/showDialog.js')).showDialog
    // Typing may have begun again while the dialog's code was loading.
    if (mustWait(call)) await typing.stopped()
    if (!signal.aborted) answer = await confirm(request, { signal })
    return answer
  }

  async function showThroughClient(): Promise<void> {
    const { client } = call
    try {
      await (client?.requestUserInteraction ? client.requestUserInteraction(show) : show())
    } catch (cause) {
      const message = 'The confirmation could not be shown, so nothing ran: try again.'
      throw Object.assign(new ToolError('failed', message), { cause })
    }
  }

  visibility.check()
  call.checkpoint()
  // The person has moved on since the call arrived.
  if (call.declaration.obscured) throw call.failure('cancelled', 'The tool is no longer on screen')
  note('requested')
  try {
    await visibility.duringConfirmation(
      () => call.waitForPerson(showThroughClient, deadlines.confirmMs),
      () => watchPage()(Infinity),
    )
  } catch (thrown) {
    withdrawal.abort()
    note('withdrawn')
    throw thrown
  }

  note(answer === true ? 'approved' : 'declined')
  if (answer !== true) {
    throw new ToolError('declined', 'The person declined, so nothing ran: do not retry unasked.')
  }
}

export const askPerson: Approval = { reserve, waitForPause, ask }
