import type { Session, TicketFilter } from '@toolmount/api/desk'
import { useOutletContext } from 'react-router'

export interface WorkspaceState {
  user: NonNullable<Session['user']>
  /** Kept above the pages, so that it is still there on the way back from a ticket. */
  filter: TicketFilter
  setFilter(filter: TicketFilter): void
}

export const useWorkspace = () => useOutletContext<WorkspaceState>()
