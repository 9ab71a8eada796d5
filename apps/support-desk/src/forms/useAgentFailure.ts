import { useToolActivity } from '@toolmount/react'

const reasons: Record<string, string> = {
  declined: 'It was not approved.',
  expired: 'It was not approved in time.',
  cancelled: 'The agent’s request was withdrawn.',
  stale: 'The draft had changed.',
}

/** Why the latest call to a commit tool, if it was an agent's and came after `since`, did not run. */
export function useAgentFailure(tool: string, since: number) {
  const call = useToolActivity().findLast((event) => event.type === 'call' && event.tool === tool)
  if (call?.type === 'call' && !call.byPerson && call.at >= since) return reasons[call.outcome]
}
