<!-- Follows an order or a booking on every page, since leaving its form does not stop it. -->
<script setup lang="ts">
import { vHandOverFocus } from '../ui/directives.js'
import SendOutcome from './SendOutcome.vue'
import type { Sender } from './useSender.js'

defineProps<{ sender: Sender; isFormShown: boolean }>()
</script>

<template>
  <div role="group" :aria-label="`News of your ${sender.noun}`">
    <div role="status">
      <p
        v-for="{ key, text, saved } in sender.warnings"
        :key
        :class="['notice', { warning: !saved }]"
      >
        {{ text }}
        <button v-hand-over-focus type="button" class="link" @click="sender.dismiss(key)">
          Got it
        </button>
      </p>
      <p v-if="sender.sending && !isFormShown" class="notice warning">
        Your {{ sender.noun }} is still being sent…
      </p>
    </div>
    <!-- Where there is a warning, it says more than the failure would. -->
    <SendOutcome v-if="!isFormShown && (sender.receipt || !sender.warnings.length)" :sender />
  </div>
</template>

<style scoped>
div :deep(.notice) {
  margin-bottom: 0.75rem;
  box-shadow: var(--shadow);
}
</style>
