<script setup lang="ts">
import { computed } from 'vue'

const props = defineProps<{
  sending: boolean
  /** The form has been sent and emptied. A late second press must not ask for its fields. */
  sent?: boolean
}>()
const isHeld = computed(() => props.sending || props.sent)
</script>

<template>
  <!-- `disabled` would drop the focus. Enter in a field clicks this button, so it is held back too. -->
  <button class="primary" :aria-disabled="isHeld" @click="isHeld && $event.preventDefault()">
    <template v-if="sending">Sending…</template>
    <slot v-else />
  </button>
</template>
