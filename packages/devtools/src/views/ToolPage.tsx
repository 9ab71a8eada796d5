/** @jsxImportSource preact */
import { lintTools, type ToolDescriptor } from '@toolmount/core'
import { snapshot, type Snapshot } from '../calls/snapshot.js'
import { CallEditor } from './CallEditor.js'
import { Findings } from './Findings.js'
import { plain, Value } from './Value.js'
import type { ViewProps } from './ViewProps.js'

const descriptors = /* @__PURE__ */ new WeakMap<ToolDescriptor, Snapshot>()

/** One tool: its state, a form to call it, and what the agent is shown. */
export function ToolPage({ inspector }: ViewProps) {
  const name = inspector.place.tool!
  const entry = inspector.catalog.entries.find(({ id }) => id === name)
  const tool = inspector.catalog.listed.get(name)
  if (tool && !descriptors.has(tool)) descriptors.set(tool, snapshot(tool))
  const known = entry ?? inspector.seen.get(name)
  const seenAt = known ? ` It was seen at ${known.location}.` : ''
  const problem = tool
    ? entry?.refusal && `The browser refused it. ${entry.refusal}`
    : `Not listed. ${entry?.absence?.detail ?? `Its component is not on the page now.${seenAt}`}`

  return (
    <>
      <div class="title">
        <button
          class="icon back"
          aria-label="All tools"
          onClick={() => inspector.go({ tool: undefined }, `${entry ? 'tool' : 'seen'}-${name}`)}
        />
        <h3 id="title" tabIndex={-1}>
          <code>{plain(name, 128)}</code>
        </h3>
        {known && <span class={`badge ${known.effect}`}>{known.effect}</span>}
      </div>
      {known && <p class="muted">{plain(known.description)}</p>}
      {problem && <p class="note">{plain(problem)}</p>}
      {inspector.formFor(name).schema && <CallEditor inspector={inspector} name={name} />}
      {tool && <Findings inspector={inspector} findings={lintTools([tool])} />}
      {tool && (
        <section>
          <div class="heading">
            <h4>As the agent sees it</h4>
          </div>
          <Value label="As the agent sees it" value={descriptors.get(tool)!} />
        </section>
      )}
    </>
  )
}
