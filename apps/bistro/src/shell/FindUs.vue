<script setup lang="ts">
import { sittings } from '@toolmount/api/bistro'
import { place } from '../place.js'
</script>

<template>
  <section class="card stack" aria-labelledby="find-us">
    <img src="../pictures/front.svg" alt="" width="480" height="238" />
    <h2 id="find-us">Find us</h2>
    <address>{{ place.address }}</address>
    <p class="muted small">{{ place.hours }}. The last sitting is at {{ sittings.at(-1) }}.</p>
  </section>
</template>

<style scoped>
img {
  width: 100%;
  height: auto;
}
address {
  font-style: normal;
}
</style>
