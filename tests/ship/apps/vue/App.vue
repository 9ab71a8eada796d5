<script setup lang="ts">
import { ToolScope, useTool, useToolStatus } from '@toolmount/vue'
import { defineAsyncComponent, ref } from 'vue'
import TicketsPage from './TicketsPage.vue'

const ReportPage = defineAsyncComponent(() => import('./ReportPage.vue'))

const page = ref('tickets')
const { registered } = useToolStatus('ping')
useTool({ name: 'ping', description: 'Changes nothing.', effect: 'draft', execute() {} })
useTool({
  name: 'open_report',
  description: 'Opens the report.',
  execute: () => void (page.value = 'report'),
})
</script>

<template>
  <main>
    <p>{{ registered ? 'Agent ready' : 'No agent' }}</p>
    <ToolScope reset-key="ada">
      <TicketsPage v-if="page === 'tickets'" />
      <ReportPage v-else />
    </ToolScope>
  </main>
</template>
