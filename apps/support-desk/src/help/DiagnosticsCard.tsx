import { Button } from '../ui/Button.js'
import { Notice } from '../ui/Notice.js'
import { useDiagnostics } from './useDiagnostics.js'

export function DiagnosticsCard() {
  const { results, isUnfinished, progress, start, cancel } = useDiagnostics()

  return (
    <section className="card stack" aria-label="Diagnostics">
      <h2>Diagnostics</h2>
      {/* Two buttons that stay put, or a double tap would cancel what it had started. */}
      <div className="actions">
        <Button disabled={Boolean(progress)} onClick={start}>
          Run diagnostics
        </Button>
        <Button disabled={!progress} onClick={cancel}>
          Cancel
        </Button>
      </div>
      {isUnfinished && !progress && (
        <Notice tone="info">
          The run was cancelled.{results && ' These results are from an earlier one.'}
        </Notice>
      )}
      {progress ? (
        <label className="muted">
          {progress.message}
          <progress value={progress.fraction} />
        </label>
      ) : results ? (
        <dl className="ledger">
          {Object.entries(results).map(([check, result]) => (
            <div key={check}>
              <dt className="muted">{check}</dt>
              <dd>{result}</dd>
            </div>
          ))}
        </dl>
      ) : (
        <p className="muted">Tests your connection, session and browser.</p>
      )}
    </section>
  )
}
