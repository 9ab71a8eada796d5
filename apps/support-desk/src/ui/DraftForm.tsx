import type { DraftHandle } from '@toolmount/react'
import { useId, useState, type ReactNode, type SubmitEvent } from 'react'
import { LeaveGuard } from './LeaveGuard.js'
import { Notice } from './Notice.js'
import { reveal } from './reveal.js'
import type { useOutcome } from './useOutcome.js'

interface Props<Schema> {
  title: string
  submitLabel: string
  draft: DraftHandle<Schema>
  outcome: ReturnType<typeof useOutcome>
  children(errorOf: (field: string) => string | undefined): ReactNode
}

/** The frame around a draft's fields: who wrote it, its buttons, and how sending it went. */
export function DraftForm<Schema>({ title, submitLabel, draft, outcome, children }: Props<Schema>) {
  const titleId = useId()
  const [submitting, setSubmitting] = useState(false)
  const locked = !draft.values || submitting
  // A half-filled form is not a mistake until the person tries to send it.
  const [showIssues, setShowIssues] = useState(false)
  const errorOf = (field: string) =>
    showIssues ? draft.issues.find(({ path }) => path === field)?.message : undefined

  async function submit(event: SubmitEvent) {
    event.preventDefault()
    setSubmitting(true)
    const result = await draft.commit()
    setSubmitting(false)
    const invalid = !result.ok && Boolean(result.issues)
    setShowIssues(invalid)
    if (!result.ok && !invalid) outcome.fail(result.error)
  }

  function discard() {
    draft.discard()
    outcome.clear()
    setShowIssues(false)
  }

  return (
    <form
      ref={draft.values && !draft.editedByPerson ? reveal : undefined}
      className="card stack"
      data-draft={Boolean(draft.values)}
      aria-labelledby={titleId}
      noValidate
      onSubmit={submit}
    >
      <div className="card-heading">
        <h2 id={titleId}>{title}</h2>
        {draft.values && (
          <span className="badge draft">
            {draft.editedByPerson ? 'Edited by you' : 'Drafted by the agent'}
          </span>
        )}
      </div>
      {children(errorOf)}
      {outcome.shown && <Notice tone={outcome.shown.tone}>{outcome.shown.text}</Notice>}
      {draft.editedByPerson && <LeaveGuard />}
      <div className="actions">
        <button className="primary" disabled={locked}>
          {submitLabel}
        </button>
        <button type="button" disabled={locked} onClick={discard}>
          Discard
        </button>
      </div>
    </form>
  )
}
