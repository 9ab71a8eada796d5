<script setup lang="ts">
import { onActivated } from 'vue'

const { title } = defineProps<{ title: string }>()
const nameTab = () => (document.title = `${title} · Bistro Lumen`)
nameTab()
onActivated(nameTab)
</script>

<template>
  <div>
    <h1 tabindex="-1">{{ title }}</h1>
    <p class="muted"><slot /></p>
  </div>
</template>
