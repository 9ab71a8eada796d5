<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue'
import { useRoute } from 'vue-router'
import BasketPanel from '../basket/BasketPanel.vue'
import { provideBasket } from '../basket/provideBasket.js'
import { useBooking } from '../booking/useBooking.js'
import { euros } from '../format.js'
import { place } from '../place.js'
import SendBanner from '../send/SendBanner.vue'
import AgentPanel from './AgentPanel.vue'
import FindUs from './FindUs.vue'
import SiteHeader from './SiteHeader.vue'
import UnreachablePage from './UnreachablePage.vue'
import { useNavigationTools } from './useNavigationTools.js'

useNavigationTools()
const basket = provideBasket()
const booking = useBooking()
const route = useRoute()
const main = useTemplateRef('main')

const wide = matchMedia('(min-width: 901px)')
const isWide = ref(wide.matches)
wide.onchange = () => (isWide.value = wide.matches)
const isBasketBeside = computed(() => isWide.value && route.name === 'menu')
const isBasketShown = computed(() => isBasketBeside.value || route.name === 'basket')

function onNewPage() {
  basket.sender.receipt = booking.sender.receipt = undefined
  if (!isBasketShown.value) basket.sender.failure = undefined
  if (route.name !== 'booking') booking.sender.failure = undefined
  if (document.activeElement?.closest('toolmount-devtools')) return
  main.value?.querySelector('h1')?.focus({ preventScroll: true })
}
watch(
  () => route.name,
  (_, previous) => previous && onNewPage(),
  { flush: 'post' },
)
</script>

<template>
  <SiteHeader />
  <div class="columns">
    <main ref="main">
      <div class="news">
        <UnreachablePage />
        <SendBanner :sender="basket.sender" :is-form-shown="isBasketShown" />
        <SendBanner :sender="booking.sender" :is-form-shown="route.name === 'booking'" />
      </div>
      <div class="page">
        <!-- The booking form remembers whose edits it holds. Its tools leave while it is hidden. -->
        <RouterView v-slot="{ Component }">
          <KeepAlive include="BookingPage"><component :is="Component" /></KeepAlive>
        </RouterView>
      </div>
    </main>
    <aside aria-label="Beside the page">
      <BasketPanel v-if="isBasketBeside" />
      <FindUs v-else />
    </aside>
  </div>
  <nav v-if="basket.portions && !isWide && !isBasketShown" aria-label="Basket" class="basket-bar">
    <RouterLink to="/basket">
      <span>View basket · {{ basket.portions }}</span>
      <span v-if="basket.rows.totalCents">{{ euros(basket.rows.totalCents) }}</span>
    </RouterLink>
  </nav>
  <footer>
    <p>
      <strong>{{ place.name }}</strong> is a made-up restaurant. Nothing is cooked or charged.
    </p>
    <AgentPanel />
  </footer>
</template>

<style scoped>
.columns {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  align-items: start;
  gap: 1.75rem;
  padding: 1.25rem var(--gutter) 3rem;
}
.page {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 1.1rem;
}
/* A warning is in sight wherever a reload leaves the guest. */
.news {
  position: sticky;
  top: 0.5rem;
  z-index: 1;
}
.basket-bar {
  position: sticky;
  bottom: var(--toolmount-devtools-bottom, 0);
  padding: 0.6rem var(--gutter);
  border-top: 1px solid var(--line);
  background: var(--card);
}
.basket-bar a {
  display: flex;
  justify-content: space-between;
  max-width: 26rem;
  margin: auto;
  padding: 0.7rem 1.1rem;
  border-radius: 10px;
  background: var(--accent);
  color: var(--on-accent);
  font-weight: 600;
  text-decoration: none;
}
footer {
  display: grid;
  gap: 0.5rem;
  padding: 1.5rem var(--gutter);
  background: var(--tint);
  font-size: 0.875rem;
}
@media (min-width: 901px) {
  .columns {
    grid-template-columns: minmax(0, 1fr) 21rem;
    padding-top: 1.75rem;
  }
  aside {
    position: sticky;
    top: 1rem;
    max-height: calc(100vh - 2rem - var(--toolmount-devtools-bottom, 0px));
    overflow-y: auto;
  }
}
</style>
