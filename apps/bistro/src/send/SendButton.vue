<script setup lang="ts">
defineProps<{ sending: boolean }>()
</script>

<template>
  <!-- `disabled` would drop the focus. Enter in a field clicks this button, so it is held back too. -->
  <button class="primary" :aria-disabled="sending" @click="sending && $event.preventDefault()">
    <template v-if="sending">Sending…</template>
    <slot v-else />
  </button>
</template>
