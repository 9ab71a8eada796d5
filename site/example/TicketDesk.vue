<script setup lang="ts">
import { useListTool, type ListQuery } from '@toolmount/vue'
import { computed, reactive, ref } from 'vue'
import type * as z from 'zod'
import TicketEditor from './TicketEditor.vue'
import { createTickets, Filters, nameOf, type Ticket } from './tickets'

const tickets = reactive(createTickets())
const filters = ref<ListQuery<z.infer<typeof Filters>>['filters']>({})
const rows = computed(() => {
  const { search = '', status } = filters.value
  return tickets
    .filter((ticket) => ticket.subject.toLowerCase().includes(search.toLowerCase()))
    .filter((ticket) => !status || ticket.status === status)
})

const openId = ref(1)
const find = (ticketId: number) => tickets.find(({ id }) => id === ticketId)!
const change = (id: number, values: Partial<Ticket>) => void Object.assign(find(id), values)

useListTool({
  name: 'show_tickets',
  description: 'Search and filter the tickets, and read the rows.',
  model: {
    get: () => ({ filters: filters.value, page: 1, rows: rows.value, total: rows.value.length }),
    set: (query) => void (filters.value = query.filters),
  },
  columns: ['id', 'subject', 'status', 'priority'],
  filters: Filters,
  label: (ticket) => ticket.subject,
  open: {
    name: 'open_ticket',
    description: 'Open a ticket in the form.',
    execute: ({ id }) => (openId.value = id),
  },
  actions: [
    {
      name: 'close_tickets',
      description: 'Close some tickets.',
      title: 'Close tickets',
      each: ({ id }) => change(id, { status: 'closed' }),
    },
  ],
})
</script>

<template>
  <div class="desk">
    <div class="filters">
      <input v-model="filters.search" aria-label="Search the tickets" placeholder="Search" />
      <select v-model="filters.status" aria-label="Status">
        <option :value="undefined">Any status</option>
        <option>open</option>
        <option>closed</option>
      </select>
    </div>
    <div class="rows">
      <table aria-label="Tickets">
        <thead>
          <tr>
            <th>Subject</th>
            <th>Status</th>
            <th>Priority</th>
            <th>Assignee</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="ticket in rows" :key="ticket.id" :aria-current="ticket.id === openId">
            <td>
              <button type="button" @click="openId = ticket.id">{{ ticket.subject }}</button>
            </td>
            <td>{{ ticket.status }}</td>
            <td>{{ ticket.priority }}</td>
            <td>{{ nameOf(ticket.assigneeId) }}</td>
          </tr>
        </tbody>
      </table>
    </div>
    <TicketEditor :key="openId" :ticket="find(openId)" @save="change(openId, $event)" />
  </div>
</template>
