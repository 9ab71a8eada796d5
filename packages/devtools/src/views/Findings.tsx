/** @jsxImportSource preact */
import type { LintFinding } from '@toolmount/core'
import { PagedList } from './PagedList.js'
import { count, plain } from './Value.js'
import type { ViewProps } from './ViewProps.js'

export function Findings({ inspector, findings }: ViewProps & { findings: LintFinding[] }) {
  if (!findings.length) return null
  return (
    <section>
      <div class="heading">
        <h3 class="dot warn">{`Lint findings (${count(findings.length)})`}</h3>
      </div>
      <PagedList
        inspector={inspector}
        label="Lint findings"
        items={findings}
        row={({ rule, tool, message }) => (
          <li class="finding">
            <p>
              <code>{tool === '*' ? 'All tools' : tool}</code>{' '}
              <span class="badge warn">{rule}</span>
            </p>
            <p class="muted">{plain(message)}</p>
          </li>
        )}
      />
    </section>
  )
}
