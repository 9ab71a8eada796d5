<script setup lang="ts">
import { useRouter } from '#imports'
import { useTool, useToolStatus } from '@toolmount/vue'
import * as z from 'zod'

const router = useRouter()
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
