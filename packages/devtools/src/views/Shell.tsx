/** @jsxImportSource preact */
import type { Tab } from '../Inspector.js'
import { Calls } from './Calls.js'
import { Checks } from './Checks.js'
import { Resizer } from './Resizer.js'
import { ToolList } from './ToolList.js'
import { ToolPage } from './ToolPage.js'
import type { ViewProps } from './ViewProps.js'

const TABS: Tab[] = ['Tools', 'Calls', 'Checks']

function Tabs({ inspector }: ViewProps) {
  const current = inspector.place.tab
  // Pressing the open tab again leads back to its list.
  const select = (tab: Tab) =>
    inspector.go(tab === 'Tools' && tab === current ? { tool: undefined } : { tab }, `tab-${tab}`)

  function onKeyDown(event: KeyboardEvent) {
    const index = TABS.indexOf(current)
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key]
    if (to === undefined) return
    event.preventDefault()
    select(TABS.at(to % TABS.length)!)
  }

  return (
    <div role="tablist" aria-label="Inspector views" onKeyDown={onKeyDown}>
      {TABS.map((tab) => (
        <button
          id={`tab-${tab}`}
          role="tab"
          aria-selected={tab === current}
          aria-controls="view"
          tabIndex={tab === current ? 0 : -1}
          onClick={() => select(tab)}
        >
          {tab}
        </button>
      ))}
    </div>
  )
}

/** The button, or the panel with its tabs. */
export function Shell(props: ViewProps) {
  const { inspector } = props
  const { open, tab, tool } = inspector.place
  const close = () => inspector.go({ open: false }, 'launcher')

  if (!open) {
    return (
      <aside aria-label="Toolmount inspector">
        <button
          id="launcher"
          part="launcher"
          aria-expanded={false}
          onClick={() => inspector.go({ open: true }, `tab-${tab}`)}
        >
          <span class="logo" />
          Toolmount
        </button>
      </aside>
    )
  }

  const View = { Tools: tool === undefined ? ToolList : ToolPage, Calls, Checks }[tab]
  return (
    <aside
      aria-label="Toolmount inspector"
      class="panel"
      onKeyDown={(event) => event.key === 'Escape' && !event.isComposing && close()}
    >
      <div class="bar">
        <h2>
          <span class="logo" />
          Toolmount
        </h2>
        <Tabs inspector={inspector} />
        <button id="close" class="icon" aria-label="Close inspector" onClick={close} />
      </div>
      <div
        key={`${tab} ${tool}`}
        id="view"
        role="tabpanel"
        aria-labelledby={`tab-${tab}`}
        tabIndex={0}
      >
        <View {...props} />
      </div>
      <Resizer inspector={inspector} size="width" />
      <Resizer inspector={inspector} size="height" />
    </aside>
  )
}
