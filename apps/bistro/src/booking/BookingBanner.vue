<!-- Follows a booking on the other pages, since leaving its form does not stop it. -->
<script setup lang="ts">
import SendWarnings from '../send/SendWarnings.vue'
import BookingOutcome from './BookingOutcome.vue'
import { useBookingSender } from './useBookingSender.js'

const sender = useBookingSender()
</script>

<template>
  <div
    v-if="sender.sending || sender.receipt || sender.failure || sender.warnings.length"
    role="group"
    aria-label="Your booking"
    class="card stack"
  >
    <RouterLink to="/book">Your booking</RouterLink>
    <p v-if="sender.sending" role="status" class="muted">It is still being sent…</p>
    <BookingOutcome />
    <SendWarnings :sender />
  </div>
</template>
