import { useDiagnostics } from './useDiagnostics.js'

export function DiagnosticsCard() {
  const { results, progress, start, cancel } = useDiagnostics()

  return (
    <section className="card stack" aria-label="Diagnostics">
      <h2>Diagnostics</h2>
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
      <div className="actions">
        <button onClick={progress ? cancel : start}>
          {progress ? 'Cancel' : 'Run diagnostics'}
        </button>
      </div>
    </section>
  )
}
