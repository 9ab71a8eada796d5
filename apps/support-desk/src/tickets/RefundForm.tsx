import type { Order, Ticket } from '@toolmount/api/desk'
import { DraftForm } from '../forms/DraftForm.js'
import { Field } from '../ui/Field.js'
import { PasskeyNotice } from './PasskeyNotice.js'
import { useRefundDraft } from './useRefundDraft.js'

export function RefundForm({ ticket, order }: { ticket: Ticket; order: Order }) {
  const { form, draft, tooMuch, asksForPasskey } = useRefundDraft(ticket, order)

  return (
    <DraftForm
      title="Refund"
      submitLabel="Send refund"
      commitTool="send_refund"
      form={form}
      draft={draft}
    >
      {(errorOf) => (
        <>
          <Field label="Amount in euros" error={tooMuch ?? errorOf('amount')}>
            {/* Not `type="number"`, which drops a comma and changes under the mouse wheel. */}
            {(props) => (
              <input {...props} {...form.bind('amount')} inputMode="decimal" autoComplete="off" />
            )}
          </Field>
          <Field label="Reason" error={errorOf('reason')}>
            {(props) => <input {...props} {...form.bind('reason')} />}
          </Field>
          {asksForPasskey && <PasskeyNotice />}
        </>
      )}
    </DraftForm>
  )
}
