import { useToolActivity } from '@toolmount/react'
import { useState } from 'react'
import { passkeyAdvice } from '../refunds/passkey.js'

const reasons: Record<string, string> = {
  declined: 'It was not approved.',
  expired: 'It was not approved in time.',
  cancelled: 'The agent’s request was withdrawn.',
  stale: 'The draft had changed.',
}

/** Why the latest call to a commit tool, if it was an agent's and came after `since`, did not run. */
export function useAgentFailure(tool: string, since: number) {
  // The journal names no record. A form is mounted for one record and one user, so its calls are
  // those that began after its mount.
  const [mountedAt] = useState(Date.now)
  const events = useToolActivity().filter((event) => event.tool === tool)
  const call = events.findLast((event) => event.type === 'call')
  if (!call || call.byPerson || call.at < since || call.at - call.durationMs < mountedAt) return

  // A `verify` ends its call as `declined` or, for want of a connection, with the request's code.
  const wasApproved = events.some(
    (event) =>
      event.type === 'confirmation' && event.callId === call.callId && event.action === 'approved',
  )
  if (wasApproved && call.outcome === 'declined') return passkeyAdvice
  if (wasApproved && call.outcome === 'network') {
    return 'You approved it, but your passkey could not be checked.'
  }
  return reasons[call.outcome]
}
