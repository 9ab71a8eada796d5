/** @jsxImportSource preact */
import type { SeenTool } from '../tools/SeenTools.js'
import type { ToolEntry } from '../tools/ToolCatalog.js'
import { ListNotice } from './ListLimits.js'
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

/** The live tools by effect, then the declared ones that are not listed, and those of earlier pages. */
export function ToolList({ inspector, focused }: ViewProps) {
  const { filter } = inspector.place
  const { entries } = inspector.catalog
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean)
  const isMatch = ({ name, description }: SeenTool) =>
    words.every((word) => `${name} ${description}`.toLowerCase().includes(word))
  const matches = entries.filter(isMatch)
  const earlier = inspector.seen.except(entries).filter(isMatch)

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

  const earlierRow = ({ name, location }: SeenTool) => (
    <li key={name}>
      <button id={`seen-${name}`} class="row" onClick={() => inspector.go({ tool: name }, 'title')}>
        <code>{plain(name, 128)}</code>
        <span class="summary">{plain(`Seen at ${location}`, 300)}</span>
      </button>
    </li>
  )

  return (
    <>
      <ListNotice list={inspector.page.browserList} />
      <input
        id="filter"
        aria-label="Filter tools"
        placeholder="Filter tools"
        autocomplete="off"
        value={filter}
        onInput={(event) => inspector.go({ filter: event.currentTarget.value, pages: {} })}
      />
      {!entries.length && <p class="empty">No tools are declared here.</p>}
      {entries.length > 0 && !matches.length && !earlier.length && (
        <p class="empty">No tool matches.</p>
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
      {earlier.length > 0 && (
        <section>
          <div class="heading">
            <h3 class="dot">{`Seen earlier (${count(earlier.length)})`}</h3>
            <span>not on this page now</span>
          </div>
          <PagedList
            inspector={inspector}
            label="Seen earlier"
            items={earlier}
            inUse={({ name }) => focused === `seen-${name}`}
            row={earlierRow}
          />
        </section>
      )}
    </>
  )
}
