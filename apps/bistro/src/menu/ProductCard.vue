<script setup lang="ts">
import type { Product } from '@toolmount/api/bistro'
import { useBasket } from '../basket/provideBasket.js'
import { euros } from '../format.js'

defineProps<{ product: Product }>()
const basket = useBasket()
</script>

<template>
  <li class="card product">
    <span class="picture" aria-hidden="true">{{ product.emoji }}</span>
    <div>
      <h3>{{ product.name }}</h3>
      <p class="muted small">{{ product.description }}</p>
      <p class="buy">
        <strong>{{ euros(product.priceCents) }}</strong>
        <span v-if="product.diet" class="tag">{{ product.diet }}</span>
        <span v-if="product.soldOut" class="action muted small">Sold out</span>
        <button
          v-else
          type="button"
          class="action"
          :aria-label="`Add ${product.name}`"
          :aria-disabled="basket.sender.sending"
          @click="basket.add(product.id, 1)"
        >
          Add
        </button>
      </p>
    </div>
  </li>
</template>

<style scoped>
.product {
  display: grid;
  grid-template-columns: min(4.75rem, 18vw) minmax(0, 1fr);
  gap: 0.9rem;
  padding: 0.8rem;
}
.picture {
  display: grid;
  place-items: center;
  border-radius: 10px;
  background: var(--tint);
  font-size: 2.4rem;
}
.buy {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0.5rem;
  min-height: 2.5rem;
  margin-top: 0.2rem;
}
.action {
  margin-left: auto;
}
</style>
