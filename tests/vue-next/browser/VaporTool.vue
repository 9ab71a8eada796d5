<script setup vapor lang="ts">
const { declare } = defineProps<{ declare: () => void }>()
declare()
</script>

<template>
  <section><slot /></section>
</template>
