import { priorities, statuses, type TicketFilter } from '@toolmount/api/desk'
import { Field } from '../ui/Field.js'

const choices = [
  { name: 'status', label: 'Status', options: statuses },
  { name: 'priority', label: 'Priority', options: priorities },
] as const

interface Props {
  filter: TicketFilter
  setFilter(filter: TicketFilter): void
}

export function TicketFilters({ filter, setFilter }: Props) {
  return (
    <div role="search" className="filters">
      <Field label="Search">
        {(props) => (
          <input
            {...props}
            type="search"
            maxLength={200}
            placeholder="Customer, product or number"
            value={filter.query ?? ''}
            onChange={(event) => setFilter({ ...filter, query: event.target.value || undefined })}
          />
        )}
      </Field>
      {choices.map(({ name, label, options }) => (
        <Field key={name} label={label}>
          {(props) => (
            <select
              {...props}
              value={filter[name] ?? ''}
              onChange={(event) =>
                setFilter({ ...filter, [name]: event.target.value || undefined })
              }
            >
              <option value="">any</option>
              {options.map((option) => (
                <option key={option}>{option}</option>
              ))}
            </select>
          )}
        </Field>
      ))}
    </div>
  )
}
