'use client'
import { useNavigationTool, useTool, useToolStatus } from '@toolmount/react'
import Link from 'next/link'
import { useRouter } from 'next/navigation'
import * as z from 'zod'

const pages = [
  { path: '/', description: 'The list of tickets.' },
  { path: '/tickets/:id', description: 'One ticket, by its number.' },
  { path: '/report', description: 'A count of the tickets. It is slow to load.' },
  { path: '/settings', description: 'The settings.' },
  { path: '/admin', description: 'Administration, for those who are signed in.' },
]

export function Navigation() {
  const router = useRouter()
  useNavigationTool({ pages, navigate: (path) => router.push(path) })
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
