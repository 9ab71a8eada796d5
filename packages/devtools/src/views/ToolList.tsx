/** @jsxImportSource preact */
import type { ToolEntry } from '../tools/ToolCatalog.js'
import { PagedList } from './PagedList.js'
import { count, plain } from './Value.js'
import type { ViewProps } from './ViewProps.js'

const GROUPS = [
  { group: 'read', label: 'Read', hint: 'changes nothing' },
  { group: 'draft', label: 'Draft', hint: 'the person can undo it' },
  { group: 'commit', label: 'Commit', hint: 'asks the person first' },
  { group: 'unlisted', label: 'Not listed', hint: 'no agent sees these now' },
]

const groupOf = (entry: ToolEntry): string => (entry.absence ? 'unlisted' : entry.effect)

/** The live tools by effect, then the declared ones that are not listed, each with the reason. */
export function ToolList({ inspector, focused }: ViewProps) {
  const { filter } = inspector.place
  const { entries } = inspector.catalog
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean)
  const matches = entries.filter(({ name, description }) =>
    words.every((word) => `${name} ${description}`.toLowerCase().includes(word)),
  )

  const row = ({ id, name, description, absence, refusal }: ToolEntry) => (
    <li key={id}>
      <button id={`tool-${id}`} class="row" onClick={() => inspector.go({ tool: name }, 'title')}>
        <code>{plain(name, 128)}</code>
        {absence && (
          <span class={absence.reason === 'error' ? 'badge bad' : 'badge'}>{absence.reason}</span>
        )}
        {refusal && <span class="badge bad">refused</span>}
        <span class="summary">{plain(absence?.detail ?? refusal ?? description, 300)}</span>
      </button>
    </li>
  )

  return (
    <>
      <input
        id="filter"
        aria-label="Filter tools"
        placeholder="Filter tools"
        autocomplete="off"
        value={filter}
        onInput={(event) => inspector.go({ filter: event.currentTarget.value, pages: {} })}
      />
      {!matches.length && (
        <p class="empty">{entries.length ? 'No tool matches.' : 'No tools are declared here.'}</p>
      )}
      {GROUPS.map(({ group, label, hint }) => {
        const items = matches.filter((entry) => groupOf(entry) === group)
        if (!items.length) return null
        return (
          <section key={group}>
            <div class="heading">
              <h3 class={`dot ${group}`}>{`${label} (${count(items.length)})`}</h3>
              <span>{hint}</span>
            </div>
            <PagedList
              inspector={inspector}
              label={label}
              items={items}
              inUse={({ id }) => focused === `tool-${id}`}
              row={row}
            />
          </section>
        )
      })}
    </>
  )
}
