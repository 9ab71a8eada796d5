<!-- Names the fields that an agent has changed. `v-mark` outlines their controls. -->
<script setup lang="ts">
import type { DraftHandle } from '@toolmount/vue'
import { vHandOverFocus } from './directives.js'

defineProps<{ form: Pick<DraftHandle, 'changes' | 'revert'> }>()
const inWords: Record<string, string> = { items: 'dishes', pickup: 'time' }
</script>

<template>
  <div role="status">
    <p v-if="form.changes.length" v-hand-over-focus class="notice agent">
      Your agent changed: {{ form.changes.map(({ field }) => inWords[field] ?? field).join(', ') }}.
      <button type="button" class="link" @click="form.revert()">Undo</button>
    </p>
  </div>
</template>
