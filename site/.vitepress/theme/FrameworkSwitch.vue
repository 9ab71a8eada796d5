<script setup>
import { onContentUpdated } from 'vitepress'
import { onMounted, onUnmounted, ref } from 'vue'

const NAMES = { react: 'React', vue: 'Vue' }
const chosen = ref()

function choose(framework) {
  chosen.value = document.documentElement.dataset.framework = framework
  try {
    localStorage.framework = framework
  } catch {
    // With storage blocked, the choice lasts until the next page load.
  }
}

/** A link or a search result may point into the other framework's section. */
function revealTarget() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)))
  const framework = target?.closest('[data-only]')?.dataset.only
  if (!framework || framework === document.documentElement.dataset.framework) return
  choose(framework)
  // VitePress measured it while it was hidden, and scrolls there in the next frame.
  requestAnimationFrame(() => target.scrollIntoView())
}

onContentUpdated(revealTarget)
onMounted(() => {
  chosen.value = document.documentElement.dataset.framework ?? 'react'
  addEventListener('hashchange', revealTarget)
})
onUnmounted(() => removeEventListener('hashchange', revealTarget))
</script>

<template>
  <div class="switch" role="group" aria-label="Framework">
    <button
      v-for="(name, framework) in NAMES"
      :key="framework"
      type="button"
      :aria-pressed="chosen === framework"
      @click="choose(framework)"
    >
      {{ name }}
    </button>
  </div>
</template>

<style scoped>
.switch {
  display: flex;
  margin-left: 12px;
  padding: 2px;
  border-radius: 8px;
  background: var(--vp-c-default-soft);
}
button {
  padding: 2px 10px;
  border-radius: 6px;
  color: var(--vp-c-text-2);
  font-size: 13px;
  font-weight: 600;
}
[aria-pressed='true'] {
  background: var(--vp-c-bg);
  color: var(--vp-c-brand-1);
}
</style>
