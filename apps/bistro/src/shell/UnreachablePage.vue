<script setup lang="ts">
import { ref } from 'vue'
import { useRouter } from 'vue-router'
import { request } from '../api.js'
import ErrorNotice from '../ui/ErrorNotice.vue'

const router = useRouter()
const path = ref<string>()
let wanted: string | undefined
router.beforeEach((to) => void (wanted = to.fullPath))
// A page can time out after the guest has given up on it and opened another.
router.onError((_error, to) => to.fullPath === wanted && (path.value = wanted))
router.afterEach(() => (path.value = undefined))

// A browser does not fetch a failed module again, so the retry is a full page load. The server must
// answer first, or the browser's own error page would take the bistro's place.
async function retry() {
  const pressed = document.activeElement
  const isBack = await request('/products').catch(() => false)
  // A guest who has gone back to their form meanwhile is not taken from it.
  if (isBack && path.value && document.activeElement === pressed) location.assign(path.value)
}
</script>

<template>
  <ErrorNotice v-if="path" message="That page could not be loaded. Check the connection." :retry />
</template>

<style scoped>
.notice {
  margin-bottom: 0.75rem;
  box-shadow: var(--shadow);
}
</style>
