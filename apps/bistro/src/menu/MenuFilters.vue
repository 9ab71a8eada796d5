<script setup lang="ts">
import { categories } from '@toolmount/api/bistro'
import { computed } from 'vue'
import ErrorNotice from '../ui/ErrorNotice.vue'
import { parsePrice } from './parsePrice.js'
import { useMenu } from './useMenu.js'

const menu = useMenu()
const prices = { minPrice: 'From €', maxPrice: 'Up to €' } as const

const unreadablePrice = computed(() =>
  [menu.filters.minPrice, menu.filters.maxPrice].find(
    (text) => text.trim() && parsePrice(text) === undefined,
  ),
)
</script>

<template>
  <div role="search" class="filters">
    <label>
      Search
      <input v-model="menu.filters.query" type="search" placeholder="Soup, vegan, chocolate…" />
    </label>
    <label>
      Category
      <select v-model="menu.filters.category" class="capitalize">
        <option :value="undefined">All</option>
        <option v-for="category in categories" :key="category">{{ category }}</option>
      </select>
    </label>
    <label v-for="(label, bound) in prices" :key="bound">
      {{ label }}
      <input v-model="menu.filters[bound]" inputmode="decimal" />
    </label>
  </div>
  <ErrorNotice
    v-if="unreadablePrice"
    :message="`“${unreadablePrice}” is not a price. Write it like 7.50.`"
  />
</template>

<style scoped>
.filters {
  display: grid;
  grid-template-columns: 4fr 2fr 1.2fr 1.2fr;
  gap: 0.75rem;
}
@media (max-width: 600px) {
  .filters {
    grid-template-columns: 1.6fr 1fr 1fr;
  }
  label:first-child {
    grid-column: 1 / -1;
  }
}
</style>
