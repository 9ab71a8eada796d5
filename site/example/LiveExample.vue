<script setup lang="ts">
import { mountDevtools } from '@toolmount/devtools'
import { onUnmounted, ref, useTemplateRef } from 'vue'
import './example.css'
import ScriptedAgent from './ScriptedAgent.vue'
import TicketDesk from './TicketDesk.vue'

const round = ref(0)
const stage = useTemplateRef('stage')

// On a narrower screen the inspector would cover half of the example, so it waits to be opened.
const fitsBeside = matchMedia('(min-width: 1280px)').matches
onUnmounted(mountDevtools({ open: fitsBeside ? 'Calls' : undefined }))
</script>

<template>
  <section class="example" aria-labelledby="example-title">
    <h2 id="example-title">Try it</h2>
    <p>
      <strong>The agent here is a script, not a model.</strong> The rest is the real library, in
      your browser. The Toolmount inspector shows each call, and lets you make your own.
    </p>
    <div :key="round" ref="stage" class="stage">
      <TicketDesk />
      <ScriptedAgent @request="stage?.scrollIntoView({ block: 'nearest' })" @restart="round++" />
    </div>
  </section>
</template>
