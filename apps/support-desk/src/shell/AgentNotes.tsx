import { diagnoseWebMCP, useAvailableTools, useToolActivity } from '@toolmount/react'
import { useState } from 'react'

const callsShown = 8

const groups = [
  { effect: 'read', label: 'Read', meaning: 'changes nothing' },
  { effect: 'draft', label: 'Draft', meaning: 'you can undo it' },
  { effect: 'commit', label: 'Commit', meaning: 'asks you first' },
] as const

function LiveTools() {
  const tools = useAvailableTools()
  const [problem] = diagnoseWebMCP().problems
  if (problem) {
    return <p>{problem.message} The desk works without it, and the inspector lists its tools.</p>
  }

  return groups.map(({ effect, label, meaning }) => {
    const names = tools.filter((tool) => tool.effect === effect).map(({ name }) => name)
    return (
      <div key={effect}>
        <h2>
          <span className={`badge ${effect}`}>{label}</span> {meaning}
        </h2>
        <ul aria-label={label}>
          {names.sort().map((name) => (
            <li key={name}>
              <code>{name}</code>
            </li>
          ))}
        </ul>
        {names.length === 0 && <p>None right now</p>}
      </div>
    )
  })
}

/** What an agent can do on this page right now, and what it has done since this was mounted. */
export function AgentNotes() {
  const [since] = useState(Date.now)
  const calls = useToolActivity()
    .flatMap((event) => (event.type === 'call' && !event.byPerson ? event : []))
    .filter(({ at, durationMs }) => at - durationMs >= since)
    .reverse()

  return (
    <aside className="agent-notes" aria-label="Agent">
      <details>
        <summary>What an AI agent can do here</summary>
        <div className="card">
          <LiveTools />
          <div>
            <h2>Its latest calls</h2>
            {calls.length === 0 ? (
              <p>None yet. To play the agent, open the inspector with the “Toolmount” button.</p>
            ) : (
              <ol aria-label="What the agent did">
                {calls.slice(0, callsShown).map(({ callId, tool, outcome }) => (
                  <li key={callId}>
                    <code>{tool}</code>
                    <span className={`badge ${outcome}`}>{outcome.replaceAll('_', ' ')}</span>
                  </li>
                ))}
              </ol>
            )}
          </div>
        </div>
      </details>
    </aside>
  )
}
