import type { DraftHandle } from '@toolmount/react'
import { useId, type ReactNode, type SubmitEvent } from 'react'
import { isAnswered } from '../receipts/Receipt.js'
import { ReceiptNotice } from '../receipts/ReceiptNotice.js'
import { useWorkspace } from '../shell/useWorkspace.js'
import { Notice } from '../ui/Notice.js'
import { reveal } from '../ui/reveal.js'
import { LeaveGuard } from './LeaveGuard.js'
import { useAgentFailure } from './useAgentFailure.js'
import type { KeptForm } from './useKeptForm.js'
import { usePress } from './usePress.js'

interface Props<Schema> {
  title: string
  submitLabel: string
  commitTool: string
  form: KeptForm
  draft: DraftHandle<Schema>
  children(errorOf: (field: string) => string | undefined): ReactNode
}

/** The frame around a draft's fields: who wrote it, its buttons, and how sending it went. */
export function DraftForm<Schema>(props: Props<Schema>) {
  const { title, submitLabel, commitTool, form, draft, children } = props
  const { user } = useWorkspace()
  const titleId = useId()
  const press = usePress(form, draft.commit)
  const isBusy = press.isPending || form.isSending
  const isLocked = isBusy || !form.isFilled

  const agentFailure = useAgentFailure(commitTool, Math.max(form.changedAt, form.lastSentAt))
  const notSent = isBusy ? undefined : (agentFailure ?? press.failure)
  // An earlier "Refunded" must not stand beside "Not sent", but an earlier doubt must.
  const receipts = notSent ? form.receipts.filter((each) => !isAnswered(each)) : form.receipts

  const { unresolved } = draft
  const differsFromUnresolved =
    unresolved && Object.entries(unresolved).some(([field, sent]) => form.values[field] !== sent)

  function submit(event: SubmitEvent) {
    event.preventDefault()
    if (!isLocked) press.send()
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
      data-draft={form.isFilled}
      aria-labelledby={titleId}
      tabIndex={-1}
      noValidate
      onSubmit={submit}
    >
      <div className="card-heading">
        <h2 id={titleId}>{title}</h2>
        {form.isFilled && (
          <span className="badge draft">
            {form.isTyped ? 'Edited by you' : 'Drafted by the agent'}
          </span>
        )}
      </div>
      {children(press.errorOf)}
      {receipts.map((receipt) => (
        <ReceiptNotice key={receipt.key} userId={user.id} receipt={receipt} />
      ))}
      {differsFromUnresolved && form.isFilled && !isBusy && (
        <Notice tone="info">
          This differs from what was sent before, so it would count as a new one.
          <button type="button" onClick={() => form.restore(unresolved)}>
            Undo the changes
          </button>
        </Notice>
      )}
      {notSent && (
        <Notice tone="error" ref={reveal}>
          {receipts.length > 0 ? 'Not sent this time.' : 'Not sent.'} {notSent}
        </Notice>
      )}
      {/* Leaving would not stop a send, whose receipt goes along to the next page. */}
      {form.isTyped && !form.isSending && <LeaveGuard onLeave={discard} />}
      {/* A button that is `disabled` would lose the focus. */}
      <div className="actions">
        <button className="primary" aria-disabled={isLocked}>
          {isBusy ? 'Sending…' : submitLabel}
        </button>
        <button type="button" aria-disabled={isLocked} onClick={isLocked ? undefined : discard}>
          Discard
        </button>
      </div>
    </form>
  )
}
