<script setup lang="ts">
import { ref, watch } from 'vue'
import { useRouter } from 'vue-router'
import { probeServer, reconnects } from '../api.js'
import ErrorNotice from '../ui/ErrorNotice.vue'
import { vReveal } from '../ui/directives.js'

const router = useRouter()
const path = ref<string>()
router.onError((_error, to) => (path.value = to.fullPath))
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
