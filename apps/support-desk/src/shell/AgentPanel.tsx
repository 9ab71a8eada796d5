import { useToolActivity } from '@toolmount/react'
import { useState } from 'react'
import { LiveTools } from './LiveTools.js'

const callsShown = 8

/** What an agent can do on this page right now, and what it has done since this was mounted. */
export function AgentPanel() {
  const [since] = useState(Date.now)
  const calls = useToolActivity()
    .flatMap((event) => (event.type === 'call' && !event.byPerson ? event : []))
    .filter(({ at, durationMs }) => at - durationMs >= since)
    .reverse()

  return (
    <aside className="card stack agent-panel" aria-label="Agent">
      <h2>Tools on this page</h2>
      <LiveTools />

      <h2>What the agent did</h2>
      {calls.length === 0 ? (
        <p className="muted">
          Nothing yet. To play the agent yourself, open the inspector with the “Toolmount” button.
        </p>
      ) : (
        <ol aria-label="What the agent did">
          {calls.slice(0, callsShown).map(({ callId, tool, outcome }) => (
            <li key={callId}>
              <code>{tool}</code>
              <span className={outcome === 'ok' ? 'badge ok' : 'badge'}>
                {outcome.replaceAll('_', ' ')}
              </span>
            </li>
          ))}
        </ol>
      )}
      {calls.length > callsShown && (
        <p className="muted">These are the latest {callsShown} calls.</p>
      )}
    </aside>
  )
}
