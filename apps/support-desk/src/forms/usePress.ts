import { useMutation } from '@tanstack/react-query'
import type { DraftHandle, Issue } from '@toolmount/react'
import { useState } from 'react'
import { useWorkspace } from '../shell/useWorkspace.js'
import { useCurrentError } from '../ui/useCurrentError.js'
import type { KeptForm } from './useKeptForm.js'

/** How things stood when a press ended. What it found wrong holds only until they change. */
interface Ending {
  at: number
  hasPasskey: boolean
  values: KeptForm['values']
  issues?: Issue[]
}

/** The person's press of Send, and what stopped it before it reached the server. */
export function usePress(form: KeptForm, commit: DraftHandle['commit']) {
  const { hasPasskey } = useWorkspace().user
  const [ending, setEnding] = useState<Ending>()
  const press = useMutation({
    async mutationFn() {
      const outcome = await commit()
      const issues = outcome.ok ? undefined : outcome.issues
      setEnding({ at: Date.now(), hasPasskey, values: form.values, issues })
      // Issues show beside their fields. Anything else is thrown, as it may be an outage.
      if (!outcome.ok && !issues) throw new Error(outcome.error)
    },
  })
  const error = useCurrentError(press)

  // Once a send has started, its receipt tells the rest.
  const hasStarted = form.lastSentAt >= press.submittedAt
  const stillApplies = ending && ending.at >= form.changedAt && ending.hasPasskey === hasPasskey

  return {
    send: () => press.mutate(),
    isPending: press.isPending,
    failure: stillApplies && !hasStarted ? error?.message : undefined,
    /** A half-filled form is not a mistake until the person tries to send it. */
    errorOf(field: string) {
      if (ending?.values[field] !== form.values[field]) return undefined
      return ending?.issues?.find(({ path }) => path === field)?.message
    },
    reset: () => setEnding(undefined),
  }
}
