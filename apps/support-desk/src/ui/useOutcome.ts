import { useState } from 'react'
import type { Tone } from './Notice.js'

/** What became of a commit, for the person to read, whether they or an agent sent it. */
export function useOutcome() {
  const [outcome, setOutcome] = useState<{ tone: Tone; text: string }>()
  const fail = (text: string) => setOutcome({ tone: 'error', text })

  async function track<Result>(sending: Promise<Result>, describe: (result: Result) => string) {
    setOutcome({ tone: 'info', text: 'Sending…' })
    try {
      const result = await sending
      setOutcome({ tone: 'success', text: describe(result) })
      return result
    } catch (error) {
      fail((error as Error).message)
      throw error
    }
  }

  return { shown: outcome, track, fail, clear: () => setOutcome(undefined) }
}
