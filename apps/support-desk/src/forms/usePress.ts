import { useMutation } from '@tanstack/react-query'
import type { DraftHandle, Issue } from '@toolmount/react'
import { useState } from 'react'
import { useCurrentError } from '../ui/useCurrentError.js'
import type { KeptForm } from './useKeptForm.js'

interface Ending {
  at: number
  values: KeptForm['values']
  issues?: Issue[]
}

/** The person's press of Send, and what stopped it before it reached the server. */
export function usePress(form: KeptForm, commit: DraftHandle['commit']) {
  const [ending, setEnding] = useState<Ending>()
  const press = useMutation({
    async mutationFn() {
      const outcome = await commit()
      const issues = outcome.ok ? undefined : outcome.issues
      setEnding({ at: Date.now(), values: form.values, issues })
      if (!outcome.ok && !issues) throw new Error(outcome.error)
    },
  })
  const error = useCurrentError(press)

  // Once a send has started, its receipt tells the rest.
  const isLatest = ending && ending.at >= form.changedAt && press.submittedAt > form.sentAt

  return {
    send: () => press.mutate(),
    isPending: press.isPending,
    failure: isLatest ? error?.message : undefined,
    /** A half-filled form is not a mistake until the person tries to send it. */
    errorOf(field: string) {
      if (ending?.values[field] !== form.values[field]) return undefined
      return ending?.issues?.find(({ path }) => path === field)?.message
    },
    reset: () => setEnding(undefined),
  }
}
