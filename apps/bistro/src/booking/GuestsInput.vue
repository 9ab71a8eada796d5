<script setup lang="ts">
import { maxGuests } from '@toolmount/api/bistro'

const guests = defineModel<number>()

// A wheel that is meant to scroll the page steps a number field that has the focus.
const letGo = (event: WheelEvent) => (event.target as HTMLElement).blur()
</script>

<template>
  <input v-model="guests" type="number" min="1" :max="maxGuests" required @wheel.passive="letGo" />
</template>
