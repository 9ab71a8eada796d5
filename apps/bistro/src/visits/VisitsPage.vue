<script setup lang="ts">
import type { Booking, Order } from '@toolmount/api/bistro'
import { useTool } from '@toolmount/vue'
import { shallowRef, watch } from 'vue'
import { ensureSession, request } from '../api.js'
import { useBasket } from '../basket/provideBasket.js'
import { describeBooking, describeLines, euros } from '../format.js'
import ErrorNotice from '../ui/ErrorNotice.vue'
import PageHeading from '../ui/PageHeading.vue'
import { shownOnScreen, useFailure } from '../ui/useFailure.js'

const basket = useBasket()
const visits = shallowRef<{ orders: Order[]; bookings: Booking[] }>()
const { message: failure, track } = useFailure()

const load = () =>
  track(async () => {
    await ensureSession()
    const [orders, bookings] = await Promise.all([
      request<Order[]>('/orders'),
      request<Booking[]>('/bookings'),
    ])
    return (visits.value = { orders, bookings })
  })
const refresh = () => load().catch(shownOnScreen)
watch(() => basket.placed, refresh, { immediate: true })

useTool({
  name: 'list_visits',
  description: "List this guest's upcoming bookings and latest takeaway orders.",
  effect: 'read',
  annotations: { untrustedContentHint: true },
  execute: load,
})
</script>

<template>
  <PageHeading title="Your visits">Bookings and orders made in this browser.</PageHeading>
  <ErrorNotice :message="failure" :retry="refresh" />
  <template v-if="visits">
    <section class="stack">
      <h2>Bookings</h2>
      <p v-if="!visits.bookings.length" class="muted">
        None coming up. <RouterLink to="/book">Book a table</RouterLink>.
      </p>
      <article v-for="booking in visits.bookings" :key="booking.id" class="card">
        <h3>{{ describeBooking(booking) }}</h3>
        <p>{{ booking.name }} · {{ booking.email }}</p>
        <p class="muted lines">{{ booking.note }}</p>
      </article>
    </section>
    <section class="stack">
      <h2>Orders</h2>
      <p v-if="!visits.orders.length" class="muted">
        None yet. <RouterLink to="/">See the menu</RouterLink>.
      </p>
      <article v-for="order in visits.orders" :key="order.id" class="card">
        <h3>Order {{ order.id }} · {{ euros(order.totalCents) }}</h3>
        <p class="lines">{{ describeLines(order.lines) }}</p>
        <p class="muted lines">{{ order.note }}</p>
      </article>
    </section>
  </template>
  <p v-else-if="!failure" class="muted">Loading…</p>
</template>

<style scoped>
.lines {
  white-space: pre-line;
}
</style>
