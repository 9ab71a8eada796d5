import { SupportRequest } from '@toolmount/api/desk'
import { useDraft } from '@toolmount/react'
import { DraftForm } from '../forms/DraftForm.js'
import { replayNote } from '../forms/replayNote.js'
import { useKeptForm } from '../forms/useKeptForm.js'
import { Field } from '../ui/Field.js'

const commitTool = 'create_support_ticket'

export function SupportRequestForm() {
  const form = useKeptForm('/help', (text) => text)

  const draft = useDraft({
    schema: SupportRequest,
    model: form.model,
    prepare: {
      name: 'prepare_support_request',
      description: 'Draft a request to the makers of this app.',
    },
    commit: {
      name: commitTool,
      description: 'Send the drafted request.',
      confirm: ({ subject, details }) => ({
        title: 'Send this to Harbour support?',
        details: { Subject: subject, Details: details },
        confirmLabel: 'Send request',
      }),
      async execute(input, context) {
        const { requestId, replayed } = await form.send<{ requestId: number }>(
          {
            path: '/support-requests',
            input,
            name: `the request “${input.subject}”`,
            describe: (sent) => `Sent as request #${sent.requestId}.`,
          },
          context,
        )
        return replayed ? { requestId, note: replayNote } : { requestId }
      },
    },
  })

  return (
    <DraftForm
      title="Contact support"
      submitLabel="Send request"
      commitTool={commitTool}
      form={form}
      draft={draft}
    >
      {(stateOf) => (
        <>
          <Field label="Subject" {...stateOf('subject')}>
            {(props) => <input {...props} {...form.bind('subject')} />}
          </Field>
          <Field label="Details" {...stateOf('details')}>
            {(props) => <textarea {...props} {...form.bind('details')} rows={7} />}
          </Field>
        </>
      )}
    </DraftForm>
  )
}
