import { euros, type Order, type Ticket } from '@toolmount/api/desk'
import { DraftForm } from '../forms/DraftForm.js'
import { Field } from '../ui/Field.js'
import { PasskeyNotice } from './PasskeyNotice.js'
import { useRefundDraft } from './useRefundDraft.js'

export function RefundForm({ ticket, order }: { ticket: Ticket; order: Order }) {
  const { form, draft, to, cents, tooMuch, asksForPasskey } = useRefundDraft(ticket, order)

  return (
    <DraftForm
      title="Refund"
      to={to}
      // On a phone the amount may be scrolled out of sight while the button is not.
      submitLabel={cents > 0 ? `Send refund of ${euros(cents)}` : 'Send refund'}
      commitTool="send_refund"
      form={form}
      draft={draft}
    >
      {(stateOf) => (
        <>
          <Field
            label="Amount in euros"
            {...stateOf('amount')}
            {...(tooMuch && { error: tooMuch })}
          >
            {/* Not `type="number"`, which drops a comma and changes under the mouse wheel. */}
            {(props) => (
              <input {...props} {...form.bind('amount')} inputMode="decimal" autoComplete="off" />
            )}
          </Field>
          <Field label="Reason" {...stateOf('reason')}>
            {(props) => <input {...props} {...form.bind('reason')} />}
          </Field>
          {asksForPasskey && <PasskeyNotice />}
        </>
      )}
    </DraftForm>
  )
}
