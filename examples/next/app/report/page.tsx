import { connection } from 'next/server'
import { setTimeout } from 'node:timers/promises'
import { loadTickets } from '../tickets'
import { Report } from './Report'

export default async function Page() {
  await connection()
  // Stands for a slow query.
  await setTimeout(2500)
  return <Report total={(await loadTickets()).length} />
}
