import type { TicketProperties } from '@toolmount/api/desk'
import { useState, type SubmitEvent } from 'react'
import { PropertyFields, useAssignees } from '../tickets/properties.js'
import { Button } from '../ui/Button.js'

interface Props {
  count: number
  isSaving: boolean
  apply(values: Partial<TicketProperties>): void
  cancel(): void
}

export function BulkChange({ count, isSaving, apply, cancel }: Props) {
  const [values, setValues] = useState<Partial<TicketProperties>>({})
  const assignees = useAssignees()

  function submit(event: SubmitEvent) {
    event.preventDefault()
    apply(values)
  }

  return (
    <form className="card bulk" aria-label="Change the selected tickets" onSubmit={submit}>
      <PropertyFields
        values={values}
        blank="Keep"
        assignees={assignees}
        onChange={(patch) => setValues({ ...values, ...patch })}
      />
      <div className="actions">
        <Button
          type="submit"
          className="primary"
          disabled={isSaving || !Object.values(values).some(Boolean)}
        >
          {isSaving ? 'Saving…' : `Apply to ${count}`}
        </Button>
        <Button onClick={cancel}>Cancel</Button>
      </div>
    </form>
  )
}
