<script setup lang="ts">
import type { Product } from '@toolmount/api/bistro'
import { useBasket } from '../basket/provideBasket.js'
import { euros } from '../format.js'

defineProps<{ product: Product }>()
const basket = useBasket()

const pictures = import.meta.glob<string>('../pictures/*.svg', { eager: true, import: 'default' })
const pictureOf = (id: string) =>
  pictures[`../pictures/${id}.svg`] ?? pictures['../pictures/plate.svg']
</script>

<template>
  <li :class="['card', product.category, { out: product.soldOut }]">
    <img :src="pictureOf(product.id)" alt="" width="240" height="150" />
    <div class="words">
      <h3>{{ product.name }}</h3>
      <p class="muted small">{{ product.description }}</p>
      <p class="buy">
        <strong>{{ euros(product.priceCents) }}</strong>
        <span v-if="product.soldOut" class="muted small">Sold out</span>
        <button
          v-else
          type="button"
          :aria-label="`Add ${product.name}`"
          :aria-disabled="basket.sender.sending"
          @click="basket.add(product.id, 1)"
        >
          Add
        </button>
      </p>
    </div>
    <span v-if="product.diet" class="tag">{{ product.diet }}</span>
    <span v-if="basket.quantityOf(product.id)" class="tag count">
      × {{ basket.quantityOf(product.id) }}
    </span>
  </li>
</template>

<style scoped>
li {
  position: relative;
  display: grid;
  grid-template: auto 1fr / minmax(0, 1fr);
  padding: 0;
  overflow: hidden;
}
img {
  width: 100%;
  height: auto;
  padding-block: 0.6rem;
  background: var(--cloth, light-dark(#dde6cf, #2b3527));
}
.mains {
  --cloth: light-dark(#f3d9c4, #412c22);
}
.desserts {
  --cloth: light-dark(#f1d7d9, #3f292e);
}
.drinks {
  --cloth: light-dark(#c9dde0, #233638);
}
.out img {
  filter: grayscale(0.8);
  opacity: 0.7;
}
.words {
  display: grid;
  grid-template-rows: auto 1fr auto;
  gap: 0.15rem;
  padding: 0.75rem 0.85rem;
}
h3 {
  font: 700 1.1rem/1.25 var(--serif);
}
.buy {
  display: flex;
  align-items: center;
  justify-content: space-between;
  min-height: 2.6rem;
  margin-top: 0.3rem;
}
.tag {
  position: absolute;
  top: 0.5rem;
  left: 0.5rem;
  padding: 0.05rem 0.5rem;
  border-radius: 1rem;
  background: var(--card);
  color: var(--good);
  font-size: 0.72rem;
  font-weight: 600;
}
.count {
  inset: 0.5rem 0.5rem auto auto;
  background: var(--accent);
  color: var(--on-accent);
}
@media (max-width: 520px) {
  li {
    grid-template: auto / 36% minmax(0, 1fr);
  }
  img {
    height: 100%;
    padding-block: 0;
    object-fit: contain;
  }
  .count {
    inset: auto auto 0.5rem 0.5rem;
  }
}
</style>
