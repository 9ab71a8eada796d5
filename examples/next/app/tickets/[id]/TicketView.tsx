'use client'
import { useTool } from '@toolmount/react'
import type { Ticket } from '../../tickets'

export function TicketView({ ticket }: { ticket: Ticket }) {
  useTool({
    name: 'read_ticket',
    description: 'Read the ticket on screen.',
    effect: 'read',
    route: '/tickets/:id',
    execute: () => ticket,
  })
  return (
    <>
      <h1>Ticket {ticket.id}</h1>
      <p>{ticket.subject}</p>
    </>
  )
}
