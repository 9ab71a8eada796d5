<script setup lang="ts">
defineProps<{ message?: string; retry?: () => unknown }>()
</script>

<template>
  <p v-if="message" role="alert" class="notice error">
    {{ message }}
    <button v-if="retry" type="button" @click="retry">Try again</button>
  </p>
</template>
