<script setup lang="ts">
import { useDraft, useTool, useToolContext } from '@toolmount/vue'
import { ref } from 'vue'
import { Filter } from './schemas'

const heading = ref('All tickets')
useTool({
  name: 'filter_tickets',
  description: 'Filters the tickets.',
  inputSchema: Filter,
  execute({ status, limit }) {
    // @ts-expect-error The input's type comes from the schema.
    void (status satisfies number)
    const was = heading.value
    heading.value = `${limit.toFixed()} ${status} tickets`
    return { was, handler: 'first' }
  },
})
useToolContext({ name: 'heading', description: 'The heading.', value: heading })
const view = useDraft({
  schema: Filter,
  prepare: { name: 'prepare_view', description: 'Drafts a saved view.' },
  commit: {
    name: 'save_view',
    description: 'Saves the drafted view.',
    confirm: ({ status }) => `Save the view of ${status} tickets`,
    execute: ({ status }) => void (heading.value = `Saved ${status}`),
  },
})
</script>

<template>
  <h1>{{ heading }}</h1>
  <output>{{ view.values?.status }}</output>
</template>
