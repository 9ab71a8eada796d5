import { diagnoseWebMCP, useAvailableTools } from '@toolmount/react'

const groups = [
  { effect: 'read', label: 'Read', meaning: 'changes nothing' },
  { effect: 'draft', label: 'Draft', meaning: 'you can undo it' },
  { effect: 'commit', label: 'Commit', meaning: 'asks you first' },
] as const

export function LiveTools() {
  const tools = useAvailableTools()
  const [problem] = diagnoseWebMCP().problems
  if (problem) {
    return (
      <p className="muted">
        {problem.message} The desk works without it, and the inspector lists its tools.
      </p>
    )
  }

  return groups.map(({ effect, label, meaning }) => {
    const names = tools.filter((tool) => tool.effect === effect).map(({ name }) => name)
    return (
      <div key={effect}>
        <h3>
          <span className={`badge ${effect}`}>{label}</span>
          <span className="muted">{meaning}</span>
        </h3>
        <ul aria-label={label}>
          {names.sort().map((name) => (
            <li key={name}>
              <code>{name}</code>
            </li>
          ))}
        </ul>
        {names.length === 0 && <p className="muted">None right now</p>}
      </div>
    )
  })
}
