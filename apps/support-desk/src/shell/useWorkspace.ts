import type { Session } from '@toolmount/api/desk'
import { useOutletContext } from 'react-router'

export interface WorkspaceState {
  user: NonNullable<Session['user']>
  team: Session['team']
}

export const useWorkspace = () => useOutletContext<WorkspaceState>()
