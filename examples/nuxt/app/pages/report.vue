<script setup lang="ts">
import { useFetch } from '#imports'
import { useTool } from '@toolmount/vue'

defineOptions({ name: 'ReportPage' })

// Stands for a slow query.
await new Promise((resolve) => setTimeout(resolve, 2500))
const { data: tickets } = await useFetch('/api/tickets')
useTool({
  name: 'read_report',
  description: 'Read the report on screen.',
  effect: 'read',
  execute: () => ({ total: tickets.value?.length }),
})
</script>

<template>
  <h1>{{ tickets?.length }} tickets</h1>
</template>
