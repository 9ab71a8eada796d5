<script setup lang="ts">
import { useFetch } from '#imports'
import { useTool } from '@toolmount/vue'

defineOptions({ name: 'TicketList' })

const { data: tickets } = await useFetch('/api/tickets')
useTool({
  name: 'list_tickets',
  description: 'List the tickets on screen.',
  effect: 'read',
  execute: () => tickets.value,
})
</script>

<template>
  <main>
    <h1>Tickets</h1>
    <ul>
      <li v-for="{ id, subject } in tickets" :key="id">
        <NuxtLink :to="`/tickets/${id}`">{{ subject }}</NuxtLink>
      </li>
    </ul>
  </main>
</template>
