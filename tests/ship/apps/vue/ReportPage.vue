<script setup lang="ts">
import { useTool } from '@toolmount/vue'

useTool({ name: 'read_report', description: 'Reads it.', effect: 'read', execute: () => 42 })
</script>

<template>
  <h1>Report</h1>
</template>
