/** @jsxImportSource preact */
import type { ToolMetrics } from '@toolmount/core'
import type { LoggedCall } from '../calls/CallLog.js'
import { download } from '../calls/download.js'
import type { Place } from '../Inspector.js'
import { PagedList } from './PagedList.js'
import { count, Outcome, plain, Value } from './Value.js'
import type { ViewProps } from './ViewProps.js'

const PHASES = {
  waiting: 'Waiting',
  confirming: 'Asking the person',
  running: 'Running',
  finished: 'Done',
}

function Metrics({ metrics }: { metrics: ToolMetrics }) {
  const failures = Object.entries(metrics.failures).sort(([, a], [, b]) => b - a)
  const figures = {
    Calls: metrics.calls,
    Succeeded: metrics.successes,
    Failed: metrics.calls - metrics.successes,
    Refused: metrics.refusals,
    Corrected: metrics.corrections,
    Abandoned: metrics.abandonedDrafts,
    Declined: metrics.declinedConfirmations,
  }
  return (
    <section>
      <dl class="metrics">
        {Object.entries(figures).map(([label, figure]) => (
          <div>
            <dt>{label}</dt>
            <dd>{count(figure)}</dd>
          </div>
        ))}
      </dl>
      {failures.length > 0 && (
        <ul class="codes" aria-label="Failures by code">
          {failures.map(([code, times]) => (
            <li key={code} class="badge bad">{`${plain(code, 40)} × ${count(times)}`}</li>
          ))}
        </ul>
      )}
    </section>
  )
}

function CallRow({ inspector, call }: ViewProps & { call: LoggedCall }) {
  const { callId, repairs } = call
  const expanded = inspector.place.callId === callId
  const facts = [
    new Date(call.at).toTimeString().slice(0, 8),
    `${count(call.durationMs)} ms`,
    call.effect,
    call.byPerson && 'by the person',
    repairs && 'repaired',
  ]
  return (
    <li>
      <button
        id={`call-${callId}`}
        class="row"
        aria-expanded={expanded}
        onClick={() => inspector.go({ callId: expanded ? undefined : callId })}
      >
        <code>{plain(call.tool, 128)}</code>
        <Outcome outcome={call.outcome} />
        <span class="summary">{facts.filter(Boolean).join(' · ')}</span>
      </button>
      {expanded && (
        <div class="values">
          <h4>Arguments</h4>
          <Value label="Arguments" value={call.input} />
          {repairs && (
            <p class="note">
              {plain(`Repaired: ${repairs.map((path) => path || '(all)').join(', ')}`)}
            </p>
          )}
          <h4>Result</h4>
          <Value label="Result" value={call.result} />
        </div>
      )}
    </li>
  )
}

function matching(calls: LoggedCall[], { callFilter, onlyFailed }: Place): LoggedCall[] {
  const words = callFilter.toLowerCase().split(/\s+/).filter(Boolean)
  return calls.filter(({ tool, effect, outcome, input }) => {
    if (onlyFailed && outcome === 'ok') return false
    return words.every((word) =>
      `${tool} ${effect} ${outcome} ${input.text}`.toLowerCase().includes(word),
    )
  })
}

function CallFilter({ inspector }: ViewProps) {
  const { callFilter, onlyFailed = false } = inspector.place
  return (
    <div class="heading">
      <input
        id="call-filter"
        aria-label="Filter calls"
        placeholder="Filter calls"
        autocomplete="off"
        value={callFilter}
        onInput={(event) => inspector.go({ callFilter: event.currentTarget.value, pages: {} })}
      />
      <div class="switch" role="group" aria-label="Calls to show">
        {[false, true].map((failed) => (
          <button
            aria-pressed={onlyFailed === failed}
            onClick={() => inspector.go({ onlyFailed: failed, pages: {} })}
          >
            {failed ? 'Failed' : 'All'}
          </button>
        ))}
      </div>
    </div>
  )
}

/** The metrics, the calls in progress and the timeline. */
export function Calls({ inspector, focused }: ViewProps) {
  const { log, metrics, place } = inspector
  const { calls } = log
  const matches = matching(calls, place)
  const pending = inspector.page.calls()

  return (
    <>
      <Metrics metrics={metrics.totals} />
      {pending.length > 0 && (
        <section>
          <div class="heading">
            <h3>In progress</h3>
          </div>
          <PagedList
            inspector={inspector}
            label="In progress"
            items={pending}
            row={({ id, tool, phase, progress, cancel }) => (
              <li key={id} class="row">
                <code>{tool}</code>
                <button aria-label={`Cancel ${tool}`} onClick={cancel}>
                  Cancel
                </button>
                <span class="summary">{plain(progress?.message ?? PHASES[phase])}</span>
              </li>
            )}
          />
        </section>
      )}
      <section>
        <div class="heading">
          <h3>Timeline</h3>
          <button onClick={() => inspector.clear()}>Clear</button>
          <button onClick={() => download(log.save())}>Save journal</button>
        </div>
        {log.dropped > 0 && (
          <p class="note">
            {`Earlier calls no longer kept: ${count(log.dropped)}. The metrics still count them.`}
          </p>
        )}
        {calls.length > 0 && <CallFilter inspector={inspector} />}
        {matches.length > 0 && matches.length < calls.length && (
          <p class="muted">{`Showing ${count(matches.length)} of ${count(calls.length)}.`}</p>
        )}
        {matches.length ? (
          <PagedList
            inspector={inspector}
            label="Timeline"
            items={matches.toReversed()}
            inUse={({ callId }) => callId === place.callId || focused === `call-${callId}`}
            row={(call) => <CallRow key={call.callId} inspector={inspector} call={call} />}
          />
        ) : (
          <p class="empty">
            {calls.length ? 'No call matches.' : 'No calls yet. Make one from the Tools tab.'}
          </p>
        )}
      </section>
    </>
  )
}
