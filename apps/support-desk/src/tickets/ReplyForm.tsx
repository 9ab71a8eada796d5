import { ReplyDraft, type Ticket } from '@toolmount/api/desk'
import { useDraft } from '@toolmount/react'
import { DraftForm } from '../forms/DraftForm.js'
import { replayNote } from '../forms/replayNote.js'
import { replyAddress, useKeptForm } from '../forms/useKeptForm.js'
import { Field } from '../ui/Field.js'

/** Enough of a reply to tell it from another. */
const opening = (message: string) => message.replace(/^(.{40}).+/su, '$1…')

export function ReplyForm({ ticket }: { ticket: Ticket }) {
  const to = `${ticket.customer}, ticket ${ticket.id}`
  const form = useKeptForm(replyAddress(`/tickets/${ticket.id}`), ({ message }) => ({
    to,
    message,
  }))

  const draft = useDraft({
    schema: ReplyDraft,
    resetKey: ticket.id,
    model: form.model,
    prepare: { name: 'prepare_reply', description: 'Draft a reply to the customer.' },
    commit: {
      name: 'send_reply',
      description: 'Send the drafted reply.',
      confirm: ({ message }) => ({
        title: `Send this reply to ${ticket.customer}?`,
        details: { Ticket: `${ticket.id}, ${ticket.subject}`, Message: message },
        confirmLabel: 'Send reply',
      }),
      async execute({ message }, context) {
        const { replayed } = await form.send(
          {
            path: `/tickets/${ticket.id}/replies`,
            input: { message },
            name: `the reply “${opening(message)}” to ${ticket.customer}`,
            describe: () => `Replied to ${ticket.customer} on ticket ${ticket.id}.`,
          },
          context,
        )
        return replayed ? { to, note: replayNote } : { to }
      },
    },
  })

  return (
    <DraftForm
      title="Reply"
      to={to}
      submitLabel="Send reply"
      commitTool="send_reply"
      form={form}
      draft={draft}
    >
      {(stateOf) => (
        <Field label="Your message" {...stateOf('message')}>
          {(props) => <textarea {...props} {...form.bind('message')} rows={5} />}
        </Field>
      )}
    </DraftForm>
  )
}
