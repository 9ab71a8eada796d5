import { TicketList } from './TicketList'
import { loadTickets } from './tickets'

export default async function Page() {
  return <TicketList tickets={await loadTickets()} />
}
