<script setup lang="ts">
import { createError, useFetch, useRoute } from '#imports'
import { useTool } from '@toolmount/vue'

defineOptions({ name: 'TicketPage' })

const { params } = useRoute()
const { data: tickets } = await useFetch('/api/tickets')
const ticket = tickets.value?.find(({ id }) => id === params.id)
if (!ticket) throw createError({ status: 404, fatal: true })

useTool({
  name: 'read_ticket',
  description: 'Read the ticket on screen.',
  effect: 'read',
  route: '/tickets/:id',
  execute: () => ticket,
})
</script>

<template>
  <main>
    <h1>Ticket {{ ticket.id }}</h1>
    <p>{{ ticket.subject }}</p>
  </main>
</template>
