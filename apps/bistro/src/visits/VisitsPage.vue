<script setup lang="ts">
import { maxOrdersListed, type Booking, type Order } from '@toolmount/api/bistro'
import { ToolError, useTool, useToolPending } from '@toolmount/vue'
import { computed, reactive, shallowRef, watch } from 'vue'
import * as z from 'zod'
import { ensureSession, request } from '../api.js'
import { useBasket } from '../basket/provideBasket.js'
import { useBooking } from '../booking/useBooking.js'
import { describeBooking, describeLines, describePickup, euros } from '../format.js'
import SendButton from '../send/SendButton.vue'
import { useLoader } from '../state/useLoader.js'
import { vHandOverFocus, vReveal } from '../ui/directives.js'
import ErrorNotice from '../ui/ErrorNotice.vue'
import PageHeading from '../ui/PageHeading.vue'

const senders = [useBasket().sender, useBooking().sender]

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
  // Whatever is listed is no longer in doubt. Else a retry could replay a booking cancelled here.
  await Promise.all(senders.map((sender) => sender.check()))
  const isCut = orders.length === maxOrdersListed
  return {
    orders,
    bookings,
    note: isCut ? `Only the latest ${maxOrdersListed} orders are listed.` : undefined,
  }
})

// Whatever becomes known of a send may have changed the lists.
const sending = computed(() => senders.some((sender) => sender.sending))
watch(() => senders.map(({ sending, warnings }) => [sending, warnings]), refresh, {
  immediate: true,
})
useToolPending(() => loading.value || sending.value)

/** The latest one. Its reply can be lost, so the list is what says that the booking has gone. */
const cancellation = shallowRef<{ booking: Booking; failure?: Error }>()
const findBooking = (id: number) => visits.value?.bookings.find((each) => each.id === id)
const isCancelling = (id: number) =>
  cancellation.value?.booking.id === id && !cancellation.value.failure

/** The bookings that show "Give up the table". */
const asking = reactive(new Set<number>())
// Otherwise a second tap could give up the booking that moves into a cancelled one's place.
watch(
  () => visits.value?.bookings.length,
  () => asking.clear(),
)

async function cancel(booking: Booking, idempotencyKey = `cancel-${booking.id}`) {
  cancellation.value = { booking }
  try {
    await request(`/bookings/${booking.id}/cancellation`, { body: {}, idempotencyKey })
    const bookings = visits.value!.bookings.filter(({ id }) => id !== booking.id)
    visits.value = { ...visits.value!, bookings }
  } catch (failure) {
    cancellation.value = { booking, failure: failure as Error }
    throw failure
  } finally {
    refresh()
  }
}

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

function bookingOf({ bookingId }: { bookingId: number }) {
  const booking = findBooking(bookingId)
  if (booking) return booking
  throw new ToolError('not_found', 'No booking with that id stands. It may be cancelled already.')
}

useTool({
  name: 'cancel_booking',
  description: 'Cancel one of the bookings and free its table, once the person approves.',
  effect: 'commit',
  enabled: () => Boolean(visits.value),
  inputSchema: z.object({ bookingId: z.int().describe('An id from list_visits') }),
  confirm: (input) => ({
    title: 'Cancel this booking?',
    confirmLabel: 'Give up the table',
    details: { Booking: describeBooking(bookingOf(input)), Name: bookingOf(input).name },
  }),
  async execute(input, { idempotencyKey }) {
    await cancel(bookingOf(input), idempotencyKey)
    return { cancelled: input.bookingId }
  },
})
</script>

<template>
  <PageHeading title="Your visits">Bookings and orders made in this browser.</PageHeading>
  <ErrorNotice :message="error?.message" :retry="refresh" />
  <template v-if="visits">
    <p v-if="error" class="notice warning">These lists may be out of date.</p>
    <section class="stack">
      <h2 tabindex="-1">Bookings</h2>
      <p v-if="!visits.bookings.length" class="muted">
        None coming up. <RouterLink to="/book">Book a table</RouterLink>.
      </p>
      <article v-for="booking in visits.bookings" :key="booking.id" v-hand-over-focus class="card">
        <h3>{{ describeBooking(booking) }}</h3>
        <p class="muted">{{ booking.name }} · {{ booking.email }}</p>
        <p class="muted lines">{{ booking.note }}</p>
        <!-- Not a toggle, which a double press would open and shut. -->
        <button
          type="button"
          class="link ask"
          :aria-expanded="asking.has(booking.id)"
          @click="asking.add(booking.id)"
        >
          Cancel this booking
        </button>
        <form
          v-if="asking.has(booking.id)"
          v-hand-over-focus
          @submit.prevent="cancel(booking).catch(() => {})"
        >
          <SendButton :sending="isCancelling(booking.id)">Give up the table</SendButton>
          <button v-if="!isCancelling(booking.id)" type="button" @click="asking.delete(booking.id)">
            Keep it
          </button>
        </form>
        <ErrorNotice
          v-if="cancellation?.booking.id === booking.id"
          :message="cancellation.failure?.message"
        />
      </article>
      <div role="status">
        <p v-if="cancellation && !findBooking(cancellation.booking.id)" v-reveal class="notice">
          Cancelled: {{ describeBooking(cancellation.booking) }}.
        </p>
      </div>
    </section>
    <section class="stack">
      <h2>Orders</h2>
      <p v-if="!visits.orders.length" class="muted">
        None yet. <RouterLink to="/">See the menu</RouterLink>.
      </p>
      <article v-for="order in visits.orders" :key="order.id" class="card">
        <h3>Order {{ order.id }} · {{ euros(order.totalCents) }}</h3>
        <p v-if="order.pickup" class="muted">
          {{ order.name }} · {{ describePickup(order.pickup) }}
        </p>
        <p class="lines">{{ describeLines(order.lines) }}</p>
        <p class="muted lines">{{ order.note }}</p>
      </article>
      <p v-if="visits.note" class="muted">{{ visits.note }}</p>
    </section>
    <p v-if="loading || sending" class="muted">Updating…</p>
  </template>
  <p v-else-if="!error" class="muted">Loading…</p>
</template>

<style scoped>
.lines {
  white-space: pre-line;
}
button.ask {
  padding-block: 0.5rem;
  font-size: 0.925rem;
}
form {
  display: flex;
  flex-wrap: wrap;
  gap: 0.5rem;
}
article .notice {
  margin-top: 0.6rem;
}
</style>
