import type { TicketFilter } from '@toolmount/api/desk'
import { PropertyFields } from '../tickets/properties.js'
import { Field } from '../ui/Field.js'

interface Props {
  filter: TicketFilter
  setFilter(filter: TicketFilter): void
}

export const TicketFilters = ({ filter, setFilter }: Props) => (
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
    <PropertyFields
      values={filter}
      blank="Any"
      onChange={(patch) => setFilter({ ...filter, ...patch })}
    />
  </div>
)
