<script setup lang="ts">
import { vHandOverFocus } from './directives.js'

defineProps<{ message?: string; retry?: () => unknown }>()
</script>

<template>
  <p v-if="message" role="alert" class="notice error">
    {{ message }}
    <button v-if="retry" v-hand-over-focus type="button" @click="retry">Try again</button>
  </p>
</template>
