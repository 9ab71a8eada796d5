/** @jsxImportSource preact */
import type { ListState } from '@toolmount/core/internal'
import { count } from './Value.js'

const LABELS = { changes: 'Changes', tools: 'Tools', bytes: 'Bytes' }
const MEASURES = ['changes', 'tools', 'bytes'] as const

const passedBy = ({ size, limits }: ListState) =>
  MEASURES.filter((name) => size[name] > limits[name])

/** Says when an agent in the browser may not have the tools that the inspector shows. */
export function ListNotice({ list }: { list?: ListState }) {
  if (list?.fixedBy) {
    return (
      <p class="note">
        <strong>The fixed tools have taken over</strong>
        {`, to keep within ${count(list.limits[list.fixedBy])} ${list.fixedBy}. Until the next page load, the browser's agent reaches the page's tools through `}
        <code>list_page_tools</code> and three runners.
      </p>
    )
  }
  const [passed] = list ? passedBy(list) : []
  if (!list || !passed) return null
  return (
    <p class="note">
      <strong>{`The list is past ${count(list.limits[passed])} ${passed}.`}</strong> Some hosts are
      reported to switch WebMCP off there. Call <code>limitToolList()</code> as the app starts.
    </p>
  )
}

/** The browser's list against the limits. */
export function ListLimits({ list }: { list: ListState }) {
  const passed = passedBy(list)
  return (
    <section>
      <div class="heading">
        <h3 class={passed.length ? 'dot warn' : 'dot good'}>The browser's list</h3>
        <span>{list.isLimited ? 'kept within limits' : 'no limit is set'}</span>
      </div>
      <dl class="metrics limits">
        {MEASURES.map((name) => (
          <div>
            <dt>{LABELS[name]}</dt>
            <dd class={passed.includes(name) ? 'bad' : undefined}>
              {count(list.size[name])} <small>of {count(list.limits[name])}</small>
            </dd>
          </div>
        ))}
      </dl>
      <ListNotice list={list} />
    </section>
  )
}
