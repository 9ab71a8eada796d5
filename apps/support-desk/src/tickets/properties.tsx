// A ticket's status, priority and assignee: their choices, their fields, and saving them.
import { useMutation, useQueryClient } from '@tanstack/react-query'
import { cannotAssign, nobody, priorities, statuses, type TicketChange } from '@toolmount/api/desk'
import { refresh, requestAs } from '../api.js'
import { useWorkspace } from '../shell/useWorkspace.js'
import { Field, type FieldState } from '../ui/Field.js'

const labels = { status: 'Status', priority: 'Priority', assignee: 'Assignee' }

export type Property = keyof typeof labels
type Values = Partial<Record<Property, string>>

const properties = Object.keys(labels) as Property[]

export const capitalise = (word: string) => word.charAt(0).toUpperCase() + word.slice(1)
const toChoice = (id: string) => ({ id, label: capitalise(id) })

function useChoices() {
  const { team } = useWorkspace()
  return {
    status: statuses.map(toChoice),
    priority: priorities.map(toChoice),
    assignee: [...team.map(({ id, name }) => ({ id, label: name })), toChoice(nobody)],
  }
}

/** Those to whom the user may give a ticket, and its `holder`, with whom it may stay. */
export function useAssignees(holder?: string) {
  const { user } = useWorkspace()
  return useChoices().assignee.filter(({ id }) => id === holder || !cannotAssign(user, id))
}

/** Turns `{ assignee: 'sam' }` into `{ Assignee: 'Sam Lindqvist' }`. */
export function useInWords() {
  const choices = useChoices()
  const labelOf = (name: Property, id?: string) => choices[name].find((it) => it.id === id)?.label
  return (values: Values) =>
    Object.fromEntries(properties.map((name) => [labels[name], labelOf(name, values[name])]))
}

interface Props {
  values: Values
  /** The words for having no value, where that is allowed. */
  blank?: string
  /** The default is everyone, as for a filter. */
  assignees?: ReturnType<typeof useAssignees>
  stateOf?(property: Property): FieldState
  onChange(patch: object): void
}

export function PropertyFields({ values, blank, assignees, stateOf, onChange }: Props) {
  const choices = { ...useChoices(), ...(assignees && { assignee: assignees }) }
  return properties.map((name) => (
    <Field key={name} label={labels[name]} {...stateOf?.(name)}>
      {(props) => (
        <select
          {...props}
          value={values[name] ?? ''}
          onChange={({ target }) => onChange({ [name]: target.value || undefined })}
        >
          {blank && <option value="">{blank}</option>}
          {choices[name].map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  ))
}

export function useChangeTickets() {
  const { user } = useWorkspace()
  const queryClient = useQueryClient()
  return useMutation({
    async mutationFn(body: TicketChange) {
      // A change is safe to repeat, so each attempt has a new key. With an old one the server
      // would answer "saved" and keep whatever someone had set in between.
      await requestAs(user.id, '/tickets/changes', { body, idempotencyKey: crypto.randomUUID() })
      return { changed: body.ids }
    },
    onSettled: () => refresh(queryClient, user.id),
  })
}
