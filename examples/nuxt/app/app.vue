<script setup lang="ts">
import { useRouter } from '#imports'
import { useNavigationTool, useTool, useToolStatus } from '@toolmount/vue'
import * as z from 'zod'

const pages = [
  { path: '/', description: 'The list of tickets.' },
  { path: '/tickets/:id', description: 'One ticket, by its number.' },
  { path: '/report', description: 'A count of the tickets. It is slow to load.' },
  { path: '/settings', description: 'The settings.' },
  { path: '/admin', description: 'Administration, for those who are signed in.' },
]

const router = useRouter()
useNavigationTool({ pages, navigate: (path) => router.push(path) })
useTool({
  name: 'open_ticket',
  description: 'Open a ticket by its number.',
  effect: 'draft',
  inputSchema: z.object({ id: z.int().positive() }),
  execute: ({ id }) => void router.push(`/tickets/${id}`),
})
useTool({
  name: 'back_to_list',
  description: 'Leave this ticket and show the list.',
  effect: 'draft',
  route: '/tickets/:id',
  execute: () => void router.push('/'),
})
const { registered } = useToolStatus('open_ticket')
</script>

<template>
  <nav>
    <NuxtLink to="/">All tickets</NuxtLink>
    {{ registered ? 'Agent ready' : 'No agent' }}
  </nav>
  <NuxtPage />
</template>
