import { SupportRequest } from '@toolmount/api/desk'
import { useDraft } from '@toolmount/react'
import { supportRequestsQuery } from '../api.js'
import { DraftForm } from '../forms/DraftForm.js'
import { replayNote } from '../forms/replayNote.js'
import { useKeptForm } from '../forms/useKeptForm.js'
import { useWorkspace } from '../shell/useWorkspace.js'
import { Field } from '../ui/Field.js'

const commitTool = 'create_support_ticket'

export function SupportRequestForm() {
  const { user } = useWorkspace()
  const form = useKeptForm('/help', (text) => text)

  const draft = useDraft({
    schema: SupportRequest,
    model: form.model,
    prepare: {
      name: 'prepare_support_request',
      description:
        'Fill in a request to the makers of this app, for the person to check. Sends nothing.',
    },
    commit: {
      name: commitTool,
      description: 'Send the drafted request to the support team, once the person approves.',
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
            queryKey: supportRequestsQuery(user.id).queryKey,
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
      {(errorOf) => (
        <>
          <Field label="Subject" error={errorOf('subject')}>
            {(props) => <input {...props} {...form.bind('subject')} />}
          </Field>
          <Field label="Details" error={errorOf('details')}>
            {(props) => <textarea {...props} {...form.bind('details')} rows={7} />}
          </Field>
        </>
      )}
    </DraftForm>
  )
}
