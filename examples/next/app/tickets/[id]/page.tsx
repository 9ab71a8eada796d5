import { notFound } from 'next/navigation'
import { loadTickets } from '../../tickets'
import { TicketView } from './TicketView'

export default async function Page({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params
  const ticket = (await loadTickets()).find((each) => each.id === id) ?? notFound()
  return <TicketView ticket={ticket} />
}
