import type { Order, Ticket } from '@toolmount/api/desk'
import { DraftForm } from '../ui/DraftForm.js'
import { Field } from '../ui/Field.js'
import { PasskeyNotice } from './PasskeyNotice.js'
import { useRefundDraft } from './useRefundDraft.js'

export function RefundForm({ ticket, order }: { ticket: Ticket; order: Order }) {
  const { draft, outcome, isLarge } = useRefundDraft(ticket, order)
  const { amount, reason = '' } = draft.values ?? {}
  const cents = Math.round((amount ?? 0) * 100)

  return (
    <DraftForm title="Refund" submitLabel="Send refund" draft={draft} outcome={outcome}>
      {(errorOf) => (
        <>
          <Field label="Amount in euros" error={errorOf('amount')}>
            {(props) => (
              <input
                {...props}
                type="number"
                inputMode="decimal"
                min={0}
                step={0.01}
                value={amount ?? ''}
                onChange={({ target }) =>
                  draft.edit({ amount: target.value ? target.valueAsNumber : undefined })
                }
              />
            )}
          </Field>
          <Field label="Reason" error={errorOf('reason')}>
            {(props) => (
              <input
                {...props}
                value={reason}
                onChange={({ target }) => draft.edit({ reason: target.value })}
              />
            )}
          </Field>
          {cents > 0 && isLarge(cents) && <PasskeyNotice />}
        </>
      )}
    </DraftForm>
  )
}
