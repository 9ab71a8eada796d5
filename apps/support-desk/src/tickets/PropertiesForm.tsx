import { useQueryClient } from '@tanstack/react-query'
import { TicketProperties, type Ticket } from '@toolmount/api/desk'
import { ToolError, useDraft } from '@toolmount/react'
import { useState, type SubmitEvent } from 'react'
import { ticketQuery } from '../api.js'
import { useAgentFailure } from '../forms/useAgentFailure.js'
import { useWorkspace } from '../shell/useWorkspace.js'
import { Button } from '../ui/Button.js'
import { Notice } from '../ui/Notice.js'
import { reveal } from '../ui/reveal.js'
import { useTabStore } from '../useTabStore.js'
import { PropertyFields, useAssignees, useChangeTickets, type Property } from './properties.js'

const Edits = TicketProperties.partial().catch({})

export function PropertiesForm({ ticket }: { ticket: Ticket }) {
  const { user } = useWorkspace()
  const { id, status, priority, assignee } = ticket
  // Only what differs is held and sent, so a colleague's change to another property stays.
  const edits = useTabStore(user.id, `properties:${id}`, Edits)
  const [editedAt, setEditedAt] = useState(0)
  const change = useChangeTickets()
  const assignees = useAssignees(assignee)

  // A save whose reply was lost is in doubt until a later reading of the ticket shows it.
  const isLost = change.error instanceof ToolError && change.error.code === 'outcome_unknown'
  const readAt = useQueryClient().getQueryState(ticketQuery(user.id, id).queryKey)?.dataUpdatedAt
  const differs = ([name, to]: [string, unknown]) =>
    name !== 'ids' && to !== ticket[name as Property]
  const hasArrived =
    isLost && readAt! > change.submittedAt && !Object.entries(change.variables!).some(differs)
  const isInDoubt = isLost && !hasArrived
  // The ticket may be about to change, or out of date, so even its present value is an edit.
  const isEdit = (entry: [string, unknown]) => change.isPending || isInDoubt || differs(entry)
  const isEdited = Object.entries(edits.value).some(isEdit)

  function edit(patch: object) {
    const all = Object.entries({ ...edits.get(), ...patch })
    edits.set(Object.fromEntries(all.filter(isEdit)))
    setEditedAt(Date.now())
  }

  const draft = useDraft({
    schema: TicketProperties,
    resetKey: id,
    // Unlike an enum, choices can differ by ticket and leave the tool's schema as it is.
    choices: { assignee: assignees },
    model: {
      get: () => ({ status, priority, assignee, ...edits.get() }),
      set: edit,
      edited: () => Object.keys(edits.get()),
    },
    prepare: {
      name: 'prepare_ticket_change',
      description: 'Set this ticket’s status, priority or assignee, unsaved.',
    },
    commit: {
      name: 'save_ticket_change',
      description: 'Save the prepared change.',
      confirm: () => ({
        title: `Change ticket ${id} of ${ticket.customer}?`,
        confirmLabel: 'Save changes',
      }),
      async execute(values) {
        const names = Object.keys(edits.get()) as Property[]
        const sent = Object.fromEntries(names.map((name) => [name, values[name]]))
        if (names.length > 0) await change.mutateAsync({ ids: [id], ...sent })
        const unsent = Object.entries(edits.get()).filter(([name, to]) => to !== sent[name])
        edits.set(Object.fromEntries(unsent))
        return { ticket: id, ...values }
      },
    },
  })

  const agentFailure = useAgentFailure('save_ticket_change', editedAt)
  const isCurrent = change.submittedAt >= editedAt

  function save(event: SubmitEvent) {
    event.preventDefault()
    void draft.commit()
  }

  function discard() {
    edits.set({})
    draft.discard()
    if (!isInDoubt) change.reset()
  }

  return (
    <form
      ref={draft.changes.length > 0 ? reveal : undefined}
      className="card stack properties"
      data-draft={isEdited}
      aria-label="Properties"
      tabIndex={-1}
      onSubmit={save}
    >
      <PropertyFields
        values={{ status, priority, assignee, ...edits.value }}
        assignees={assignees}
        stateOf={(name) =>
          draft.changes.some(({ field }) => field === name)
            ? { undo: () => draft.revert(name) }
            : {}
        }
        onChange={edit}
      />
      {isEdited && agentFailure && <Notice tone="error">Not saved. {agentFailure}</Notice>}
      {change.error && (isLost ? isInDoubt : isCurrent) && (
        <Notice tone="error">{change.error.message}</Notice>
      )}
      {isCurrent && (change.isSuccess || hasArrived) && (
        <Notice tone="success">Saved ticket {id}.</Notice>
      )}
      {isEdited && (
        <div className="actions">
          <Button type="submit" className="primary" disabled={change.isPending}>
            {change.isPending ? 'Saving…' : 'Save changes'}
          </Button>
          <Button disabled={change.isPending} onClick={discard}>
            Discard
          </Button>
        </div>
      )}
    </form>
  )
}
