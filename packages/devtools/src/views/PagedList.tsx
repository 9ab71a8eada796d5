/** @jsxImportSource preact */
import type { VNode } from 'preact'
import type { Inspector } from '../Inspector.js'
import { count } from './Value.js'

const PAGE_SIZE = 25

interface Props<Item> {
  inspector: Inspector
  /** Names the list to people and in `place.pages`. */
  label: string
  items: readonly Item[]
  /** A row that is in use stays when others push it off the page. */
  inUse?(item: Item): boolean
  row(item: Item): VNode
}

/** Draws one page of a list, so that the DOM does not grow with the list. */
export function PagedList<Item>({ inspector, label, items, inUse, row }: Props<Item>) {
  const { pages } = inspector.place
  const last = Math.max(0, Math.ceil(items.length / PAGE_SIZE) - 1)
  const page = Math.min(pages[label] ?? 0, last)
  const start = page * PAGE_SIZE
  const end = Math.min(start + PAGE_SIZE, items.length)
  const visible = items.filter((item, index) => (index >= start && index < end) || inUse?.(item))

  // Not `disabled`, which would drop the focus on reaching the last page.
  const turn = (name: string, to: number) => (
    <button
      aria-label={`${name} page of ${label}`}
      aria-disabled={to < 0 || to > last}
      onClick={() => {
        if (to < 0 || to > last) return
        inspector.go({ pages: { ...pages, [label]: to }, callId: undefined })
      }}
    >
      {name}
    </button>
  )

  return (
    <>
      {last > 0 && (
        <div class="pager">
          <span>{`${count(start + 1)}–${count(end)} of ${count(items.length)}`}</span>
          {turn('Previous', page - 1)}
          {turn('Next', page + 1)}
        </div>
      )}
      <ul class="rows" aria-label={label}>
        {visible.map(row)}
      </ul>
    </>
  )
}
