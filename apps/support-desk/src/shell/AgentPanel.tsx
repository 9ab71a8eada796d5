import { useToolActivity } from '@toolmount/react'
import { LiveTools } from './LiveTools.js'

const callsShown = 8

/** What an agent can do on this page right now, and what it has done. */
export function AgentPanel() {
  const calls = useToolActivity()
    .flatMap((event) => (event.type === 'call' && !event.byPerson ? event : []))
    .slice(-callsShown)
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
          {calls.map(({ callId, tool, outcome }) => (
            <li key={callId}>
              <code>{tool}</code>
              <span className={outcome === 'ok' ? 'badge ok' : 'badge'}>
                {outcome.replaceAll('_', ' ')}
              </span>
            </li>
          ))}
        </ol>
      )}
    </aside>
  )
}
