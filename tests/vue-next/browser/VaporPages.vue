<script setup vapor lang="ts">
import VaporTool from './VaporTool.vue'

defineProps<{
  state: { mounted: boolean; shown: boolean; loaded: boolean }
  setup: { page: () => void; child: () => void }
}>()
</script>

<template>
  <main v-if="state.mounted">
    <KeepAlive>
      <VaporTool v-if="state.shown" :declare="setup.page">
        <VaporTool v-if="state.loaded" :declare="setup.child" />
      </VaporTool>
    </KeepAlive>
  </main>
</template>
