<script setup lang="ts">
import { maxOrdersListed, type Booking, type Order } from '@toolmount/api/bistro'
import { useTool, useToolPending } from '@toolmount/vue'
import { computed, watch } from 'vue'
import { ensureSession, request } from '../api.js'
import { useBasket } from '../basket/provideBasket.js'
import { useBookingSender } from '../booking/useBookingSender.js'
import { describeBooking, describeLines, euros } from '../format.js'
import { useLoader } from '../state/useLoader.js'
import ErrorNotice from '../ui/ErrorNotice.vue'
import PageHeading from '../ui/PageHeading.vue'

const {
  data: visits,
  error,
  loading,
  refresh,
} = useLoader(async () => {
  await ensureSession()
  const [orders, bookings] = await Promise.all([
    request<Order[]>('/orders'),
    request<Booking[]>('/bookings'),
  ])
  const isCut = orders.length === maxOrdersListed
  return {
    orders,
    bookings,
    note: isCut ? `Only the latest ${maxOrdersListed} orders are listed.` : undefined,
  }
})

// Whatever becomes known of a send may have changed the lists.
const senders = [useBasket().sender, useBookingSender()]
const sending = computed(() => senders.some((sender) => sender.sending))
watch(() => senders.map(({ sending, warnings }) => [sending, warnings]), refresh, {
  immediate: true,
})
useToolPending(() => loading.value || sending.value)

useTool({
  name: 'list_visits',
  description: "List this guest's upcoming bookings and latest takeaway orders.",
  effect: 'read',
  annotations: { untrustedContentHint: true },
  execute: refresh,
  result() {
    if (error.value) throw error.value
    return visits.value
  },
})
</script>

<template>
  <PageHeading title="Your visits">Bookings and orders made in this browser.</PageHeading>
  <ErrorNotice :message="error?.message" :retry="refresh" />
  <template v-if="visits">
    <p v-if="error" class="notice warning">These lists may be out of date.</p>
    <p v-else-if="loading || sending" class="muted">Updating…</p>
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
      <p v-if="visits.note" class="muted">{{ visits.note }}</p>
    </section>
  </template>
  <p v-else-if="!error" class="muted">Loading…</p>
</template>

<style scoped>
.lines {
  white-space: pre-line;
}
</style>
