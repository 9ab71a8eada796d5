import { setTimeout } from 'node:timers/promises'

export interface Ticket {
  id: string
  subject: string
}

/** Stands for a slow database. */
export async function loadTickets(): Promise<Ticket[]> {
  await setTimeout(300)
  return [
    { id: '1', subject: 'Late parcel' },
    { id: '2', subject: 'Wrong size' },
  ]
}
