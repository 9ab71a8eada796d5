import type { Session } from '@toolmount/api/desk'
import { request } from '../api.js'

const samples = 10
const sampleGapMs = 300
/** Ten samples that all stall must still end within a tool's 30 s. */
const timeoutMs = 2000

export interface Run {
  signal: AbortSignal
  progress(message: string, fraction: number): void
}

/** Samples the connection for a few seconds, since one request would miss a flaky network. */
export async function runDiagnostics({ signal, progress }: Run): Promise<Record<string, string>> {
  const times: number[] = []
  let session: Session | undefined

  for (let sample = 1; sample <= samples; sample++) {
    progress(`Testing the connection, ${sample} of ${samples}`, sample / samples)
    const start = performance.now()
    try {
      session = await request<Session>('/session', { signal, timeoutMs })
      times.push(Math.round(performance.now() - start))
    } catch {
      // A lost request is a finding.
    }
    await new Promise((resolve) => setTimeout(resolve, sampleGapMs))
    signal.throwIfAborted()
  }

  const limit = times.length < samples ? ` within ${timeoutMs / 1000} s` : ''
  return {
    Connection: `${times.length} of ${samples} requests answered${limit}`,
    'Slowest reply': times.length ? `${Math.max(...times)} ms` : 'none',
    Session: session ? (session.user ? 'valid' : 'ended') : 'unknown',
    Passkeys: 'PublicKeyCredential' in window ? 'supported' : 'not supported by this browser',
  }
}
