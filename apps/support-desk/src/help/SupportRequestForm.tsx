import { useQueryClient } from '@tanstack/react-query'
import { SupportRequest } from '@toolmount/api/desk'
import { useDraft } from '@toolmount/react'
import { request, supportRequestsQuery } from '../api.js'
import { useWorkspace } from '../shell/useWorkspace.js'
import { DraftForm } from '../ui/DraftForm.js'
import { Field } from '../ui/Field.js'
import { useOutcome } from '../ui/useOutcome.js'

export function SupportRequestForm() {
  const { user } = useWorkspace()
  const queryClient = useQueryClient()
  const outcome = useOutcome()

  const draft = useDraft({
    schema: SupportRequest,
    prepare: {
      name: 'prepare_support_request',
      description:
        'Fill in the form that asks the makers of this desk for help, for the person to check and edit. Sends nothing.',
    },
    commit: {
      name: 'create_support_ticket',
      description: 'Send the drafted request to the support team, once the person approves.',
      confirm: ({ subject, details }) => ({
        title: 'Send this to Harbour support?',
        details: { Subject: subject, Details: details },
        confirmLabel: 'Send request',
      }),
      async execute(body, { signal, idempotencyKey }) {
        const sent = await outcome.track(
          request<{ requestId: number }>('/support-requests', { body, signal, idempotencyKey }),
          ({ requestId }) => `Sent as request #${requestId}.`,
        )
        await queryClient.invalidateQueries(supportRequestsQuery(user.id))
        return sent
      },
    },
  })
  const { subject = '', details = '' } = draft.values ?? {}

  return (
    <DraftForm title="Contact support" submitLabel="Send request" draft={draft} outcome={outcome}>
      {(errorOf) => (
        <>
          <Field label="Subject" error={errorOf('subject')}>
            {(props) => (
              <input
                {...props}
                value={subject}
                onChange={({ target }) => draft.edit({ subject: target.value })}
              />
            )}
          </Field>
          <Field label="Details" error={errorOf('details')}>
            {(props) => (
              <textarea
                {...props}
                rows={7}
                value={details}
                onChange={({ target }) => draft.edit({ details: target.value })}
              />
            )}
          </Field>
        </>
      )}
    </DraftForm>
  )
}
