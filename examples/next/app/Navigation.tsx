'use client'
import { useTool, useToolStatus } from '@toolmount/react'
import Link from 'next/link'
import { useRouter } from 'next/navigation'
import * as z from 'zod'

export function Navigation() {
  const router = useRouter()
  useTool({
    name: 'open_ticket',
    description: 'Open a ticket by its number.',
    effect: 'draft',
    inputSchema: z.object({ id: z.int().positive() }),
    execute: ({ id }) => router.push(`/tickets/${id}`),
  })
  useTool({
    name: 'back_to_list',
    description: 'Leave this ticket and show the list.',
    effect: 'draft',
    route: '/tickets/:id',
    execute: () => router.push('/'),
  })
  const { registered } = useToolStatus('open_ticket')
  return (
    <nav>
      <Link href="/">All tickets</Link> <span>{registered ? 'Agent ready' : 'No agent'}</span>
    </nav>
  )
}
