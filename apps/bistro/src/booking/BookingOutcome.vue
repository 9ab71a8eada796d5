<script setup lang="ts">
import { describeBooking } from '../format.js'
import SendOutcome from '../send/SendOutcome.vue'
import { useBookingSender } from './useBookingSender.js'

defineProps<{ fillInAgain?: () => void }>()
const sender = useBookingSender()
</script>

<template>
  <SendOutcome :sender :fill-in-again>
    <strong>Booked.</strong> {{ describeBooking(sender.receipt!) }}, in the name of
    {{ sender.receipt!.name }}.
  </SendOutcome>
</template>
