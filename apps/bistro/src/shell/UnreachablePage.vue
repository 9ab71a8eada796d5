<script setup lang="ts">
import { ref, watch } from 'vue'
import { useRouter } from 'vue-router'
import { probeServer, reconnects } from '../api.js'
import ErrorNotice from '../ui/ErrorNotice.vue'
import { vReveal } from '../ui/directives.js'

const router = useRouter()
const path = ref<string>()
let wanted: string | undefined
router.beforeEach((to) => void (wanted = to.fullPath))
// A page can time out after the guest has given up on it and opened another.
router.onError((_error, to) => to.fullPath === wanted && (path.value = wanted))
router.afterEach(() => (path.value = undefined))

// A browser does not fetch a failed module again, so the retry is a full page load. It waits for
// the server to answer, or the browser's own error page would take the bistro's place.
watch(reconnects, () => path.value && location.assign(path.value))
</script>

<template>
  <ErrorNotice
    v-if="path"
    v-reveal
    message="That page could not be loaded. Check the connection."
    :retry="probeServer"
  />
</template>
