<script setup lang="ts">
import { vHandOverFocus } from '../ui/directives.js'
import type { Sender } from './useSender.js'

defineProps<{ sender: Sender }>()
</script>

<template>
  <div role="status" class="stack">
    <p v-for="{ key, text } in sender.warnings" :key class="notice warning">
      {{ text }}
      <button v-hand-over-focus type="button" class="link" @click="sender.dismiss(key)">
        Got it
      </button>
    </p>
  </div>
</template>
