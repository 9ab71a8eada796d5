/** @jsxImportSource preact */
import { diagnoseWebMCP } from '@toolmount/core'
import { Findings } from './Findings.js'
import { ListLimits } from './ListLimits.js'
import { plain } from './Value.js'
import type { ViewProps } from './ViewProps.js'

/** Whether an agent can reach the tools, and what would make them hard for it to use. */
export function Checks({ inspector }: ViewProps) {
  const { available, problems } = diagnoseWebMCP()
  const { hostError, browserList } = inspector.page
  const { findings } = inspector.catalog
  return (
    <>
      <section>
        <h3 class={available ? 'dot good' : 'dot warn'}>
          {available ? 'WebMCP is available' : 'WebMCP is not available'}
        </h3>
        {problems.map(({ message, fix }) => (
          <p class="note">
            <strong>{message}</strong> {fix}
          </p>
        ))}
        {hostError && <p class="note">{plain(`Connecting to it failed. ${hostError.message}`)}</p>}
        <p class="muted">
          {available
            ? 'An agent in this browser is offered the listed tools.'
            : 'No agent in this browser sees the tools. You can still call them here.'}
        </p>
      </section>
      {browserList && <ListLimits list={browserList} />}
      <Findings inspector={inspector} findings={findings} />
      {!findings.length && <h3 class="dot good">No findings from the linter</h3>}
    </>
  )
}
