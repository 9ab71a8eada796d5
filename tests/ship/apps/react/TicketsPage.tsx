import { useDraft, useTool, useToolContext } from '@toolmount/react'
import { useState } from 'react'
import { Filter } from './schemas'

export function TicketsPage() {
  const [heading, setHeading] = useState('All tickets')
  useTool({
    name: 'filter_tickets',
    description: 'Filters the tickets.',
    inputSchema: Filter,
    execute({ status, limit }) {
      // @ts-expect-error The input's type comes from the schema.
      void (status satisfies number)
      setHeading(`${limit.toFixed()} ${status} tickets`)
      return { was: heading, handler: 'first' }
    },
  })
  useToolContext({ name: 'heading', description: 'The heading.', value: heading })
  const view = useDraft({
    schema: Filter,
    prepare: { name: 'prepare_view', description: 'Drafts a saved view.' },
    commit: {
      name: 'save_view',
      description: 'Saves the drafted view.',
      confirm: ({ status }) => `Save the view of ${status} tickets`,
      execute: ({ status }) => setHeading(`Saved ${status}`),
    },
  })
  return (
    <>
      <h1>{heading}</h1>
      <output>{view.values?.status}</output>
    </>
  )
}
