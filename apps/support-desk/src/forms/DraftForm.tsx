import type { DraftHandle } from '@toolmount/react'
import { useId, type ReactNode, type SubmitEvent } from 'react'
import { isAnswered } from '../receipts/Receipt.js'
import { ReceiptNotice } from '../receipts/ReceiptNotice.js'
import { useWorkspace } from '../shell/useWorkspace.js'
import { Button } from '../ui/Button.js'
import type { FieldState } from '../ui/Field.js'
import { Notice } from '../ui/Notice.js'
import { reveal } from '../ui/reveal.js'
import { useAgentFailure } from './useAgentFailure.js'
import type { KeptForm } from './useKeptForm.js'
import { usePress } from './usePress.js'

interface Props<Schema> {
  title: string
  /** Whom it goes to. It is a field of the draft, so the agent reads it in every answer. */
  to?: string
  submitLabel: string
  commitTool: string
  form: KeptForm
  draft: DraftHandle<Schema>
  children(stateOf: (field: string) => FieldState): ReactNode
}

/** The frame around a draft's fields: who wrote it, its buttons, and how sending it went. */
export function DraftForm<Schema>(props: Props<Schema>) {
  const { title, to, submitLabel, commitTool, form, draft, children } = props
  const { user } = useWorkspace()
  const titleId = useId()
  const press = usePress(form, draft.commit)
  const isBusy = press.isPending || form.isSending
  const isLocked = isBusy || !form.isFilled
  const canSend = !isLocked && !form.isSaved
  const isDraft = form.isFilled && !form.isSaved

  const agentFailure = useAgentFailure(commitTool, Math.max(form.changedAt, form.lastSentAt))
  const notSent = isBusy || !form.isFilled ? undefined : (agentFailure ?? press.failure)
  // An earlier "Refunded" must not stand beside "Not sent", but an earlier doubt must.
  const receipts = notSent ? form.receipts.filter((each) => !isAnswered(each)) : form.receipts

  const { unresolved } = draft
  const differsFromUnresolved =
    unresolved && Object.entries(unresolved).some(([field, sent]) => form.values[field] !== sent)

  function stateOf(field: string): FieldState {
    const isAgents = draft.changes.some((change) => change.field === field)
    function undo() {
      draft.revert(field)
      form.claim(field)
    }
    return { error: press.errorOf(field), undo: isAgents && !form.isSaved ? undo : undefined }
  }

  function submit(event: SubmitEvent) {
    event.preventDefault()
    if (canSend) press.send()
  }

  function discard() {
    form.discard()
    draft.discard()
    press.reset()
  }

  return (
    <form
      ref={form.isFilled && !form.isTyped ? reveal : undefined}
      className="card stack"
      data-draft={isDraft}
      aria-labelledby={titleId}
      tabIndex={-1}
      noValidate
      onSubmit={submit}
    >
      <div className="card-heading">
        <h2 id={titleId}>{title}</h2>
        {isDraft && (
          <span className="badge draft">
            {form.isTyped ? 'Edited by you' : 'Drafted by the agent'}
          </span>
        )}
      </div>
      {to && (
        <label className="to">
          To <input name="to" value={to} readOnly />
        </label>
      )}
      {children(stateOf)}
      {receipts.map((receipt) => (
        <ReceiptNotice key={receipt.key} userId={user.id} receipt={receipt} />
      ))}
      {differsFromUnresolved && isDraft && !isBusy && (
        <Notice tone="info">
          This differs from what was sent before, so it would count as a new one.
          <Button onClick={() => form.restore(unresolved)}>Undo the changes</Button>
        </Notice>
      )}
      {notSent && (
        <Notice tone="error" ref={reveal}>
          {receipts.length > 0 ? 'Not sent this time.' : 'Not sent.'} {notSent}
        </Notice>
      )}
      <div className="actions">
        <Button type="submit" className="primary" disabled={!canSend}>
          {isBusy ? 'Sending…' : form.isSaved ? 'Already sent' : submitLabel}
        </Button>
        <Button disabled={isLocked} onClick={discard}>
          {form.isSaved ? 'Clear' : 'Discard'}
        </Button>
      </div>
    </form>
  )
}
