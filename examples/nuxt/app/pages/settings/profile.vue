<script setup lang="ts">
import { onBeforeRouteLeave, ref } from '#imports'

defineOptions({ name: 'ProfilePage' })

const name = ref('')
onBeforeRouteLeave(() => !name.value || window.confirm('Leave without saving?'))
</script>

<template>
  <main>
    <h1>Profile</h1>
    <label>Name <input v-model="name" /></label>
  </main>
</template>
