import { useTool, useToolStatus } from '@toolmount/react'
import { useEffect, useRef, useState } from 'react'
import { runDiagnostics, type Run } from './runDiagnostics.js'

/** One set of results, progress and Cancel, whether the person or an agent starts the run. */
export function useDiagnostics() {
  const [results, setResults] = useState<Record<string, string>>()
  const [isUnfinished, setUnfinished] = useState(false)

  async function run(context: Run) {
    setUnfinished(true)
    const found = await runDiagnostics(context)
    setResults(found)
    setUnfinished(false)
    return found
  }

  useTool({
    name: 'run_diagnostics',
    description:
      'Test the connection, the session and passkey support in this browser. Takes a few seconds.',
    effect: 'read',
    execute: (_, context) => run(context),
  })
  const agentRun = useToolStatus('run_diagnostics')

  const ownRun = useRef<AbortController>(null)
  const [ownProgress, setOwnProgress] = useState<{ message: string; fraction: number }>()
  useEffect(() => () => ownRun.current?.abort(), [])

  async function start() {
    const { signal } = (ownRun.current = new AbortController())
    const progress = (message: string, fraction: number) => setOwnProgress({ message, fraction })
    try {
      await run({ signal, progress })
    } catch (error) {
      if (!signal.aborted) throw error
    } finally {
      setOwnProgress(undefined)
    }
  }

  function cancel() {
    agentRun.cancel()
    ownRun.current?.abort()
  }

  return { results, isUnfinished, progress: agentRun.progress ?? ownProgress, start, cancel }
}
