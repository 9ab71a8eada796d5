'use client'
import { useTool } from '@toolmount/react'
import Link from 'next/link'
import type { Ticket } from './tickets'

export function TicketList({ tickets }: { tickets: Ticket[] }) {
  useTool({
    name: 'list_tickets',
    description: 'List the tickets on screen.',
    effect: 'read',
    execute: () => tickets,
  })
  return (
    <>
      <h1>Tickets</h1>
      <ul>
        {tickets.map(({ id, subject }) => (
          <li key={id}>
            <Link href={`/tickets/${id}`}>{subject}</Link>
          </li>
        ))}
      </ul>
    </>
  )
}
