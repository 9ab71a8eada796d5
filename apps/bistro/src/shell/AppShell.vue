<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue'
import { useRoute } from 'vue-router'
import BasketPanel from '../basket/BasketPanel.vue'
import { provideBasket } from '../basket/provideBasket.js'
import BookingBanner from '../booking/BookingBanner.vue'
import { useBookingSender } from '../booking/useBookingSender.js'
import AgentPanel from './AgentPanel.vue'
import UnreachablePage from './UnreachablePage.vue'
import { useNavigationTools } from './useNavigationTools.js'

useNavigationTools()
const basket = provideBasket()
const basketPanel = useTemplateRef('basketPanel')
const portions = computed(() => basket.priced.lines.reduce((sum, line) => sum + line.quantity, 0))

const route = useRoute()
const bookingSender = useBookingSender()
const main = useTemplateRef('main')

function onNewPage() {
  bookingSender.receipt = undefined
  // Someone who is at their basket stays there when an agent changes the page.
  if (document.activeElement?.closest('aside, toolmount-devtools')) return
  main.value?.querySelector('h1')?.focus({ preventScroll: true })
}
watch(
  () => route.name,
  (_, previous) => previous && onNewPage(),
  { flush: 'post' },
)
</script>

<template>
  <header>
    <RouterLink to="/" class="brand">
      <img src="../logo.svg" alt="" width="30" height="30" /> Bistro Lumen
    </RouterLink>
    <nav aria-label="Main">
      <RouterLink to="/">Menu</RouterLink>
      <RouterLink to="/book">Book a table</RouterLink>
      <RouterLink to="/visits">Your visits</RouterLink>
    </nav>
    <button type="button" @click="basketPanel?.show()">Basket · {{ portions }}</button>
  </header>
  <div class="columns">
    <main ref="main">
      <UnreachablePage />
      <BookingBanner v-if="route.name !== 'booking'" />
      <!-- A half-filled booking survives a look at the menu. Its tools leave while it is hidden. -->
      <RouterView v-slot="{ Component }">
        <KeepAlive include="BookingPage"><component :is="Component" /></KeepAlive>
      </RouterView>
    </main>
    <aside aria-label="Basket and agent">
      <BasketPanel ref="basketPanel" />
      <AgentPanel />
    </aside>
  </div>
</template>

<style scoped>
header {
  position: sticky;
  top: 0;
  z-index: 1;
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0 2rem;
  padding: 0.7rem max(1rem, 50% - 36rem);
  border-bottom: 1px solid var(--line);
  background: var(--card);
}
header a {
  color: inherit;
  text-decoration: none;
}
.brand {
  display: flex;
  align-items: center;
  gap: 0.6rem;
  font: 700 1.35rem var(--serif);
}
nav {
  display: flex;
  gap: 1.5rem;
}
nav a {
  padding: 0.5rem 0;
  border-bottom: 2px solid transparent;
  font-weight: 500;
}
nav [aria-current] {
  border-color: var(--accent);
  color: var(--accent);
}
header button {
  margin-left: auto;
}
.columns {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 23rem;
  align-items: start;
  gap: 2rem;
  max-width: 74rem;
  margin: auto;
  padding: 2rem 1rem 5rem;
}
main,
aside {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 1.1rem;
}
@media (min-width: 901px) {
  aside {
    position: sticky;
    top: 5rem;
    max-height: calc(100vh - 6rem - var(--toolmount-devtools-bottom, 0px));
    overflow-y: auto;
  }
}
@media (max-width: 900px) {
  .columns {
    grid-template-columns: minmax(0, 1fr);
    padding-top: 1.25rem;
  }
}
@media (max-width: 700px) {
  header {
    gap: 0;
    padding-bottom: 0;
  }
  nav {
    order: 1;
    width: 100%;
  }
}
</style>
