<script setup lang="ts">
import { categories } from '@toolmount/api/bistro'
import { useListTool } from '@toolmount/vue'
import { computed } from 'vue'
import { vHandOverFocus } from '../ui/directives.js'
import ErrorNotice from '../ui/ErrorNotice.vue'
import PageHeading from '../ui/PageHeading.vue'
import { ProductSearch } from './filterProducts.js'
import MenuFilters from './MenuFilters.vue'
import ProductCard from './ProductCard.vue'
import { useMenu } from './useMenu.js'

const menu = useMenu()

useListTool({
  name: 'search_products',
  description: 'Search the takeaway menu and show the matches on the page. Prices are in euros.',
  filters: ProductSearch,
  columns: ['id', 'name', 'description', 'category', 'diet', 'price', 'soldOut'],
  model: {
    get: () => ({
      filters: menu.search,
      page: 1,
      pageCount: 1,
      rows: menu.matches.map((product) => ({ ...product, price: product.priceCents / 100 })),
      total: menu.matches.length,
      loading: menu.loading,
      error: menu.error,
    }),
    set: ({ filters }) => (menu.search = filters),
  },
})

const sections = computed(() =>
  categories
    .map((name) => ({ name, products: menu.matches.filter(({ category }) => category === name) }))
    .filter(({ products }) => products.length),
)
</script>

<template>
  <div class="hero">
    <PageHeading title="Menu">
      French cooking from Irish farms and boats. Order here, then collect and pay at the counter.
    </PageHeading>
    <img src="../pictures/front.svg" alt="" width="480" height="238" />
  </div>
  <MenuFilters />
  <ErrorNotice :message="menu.error?.message" :retry="menu.refresh" />
  <p role="status" class="muted small">
    <template v-if="!menu.products">{{ menu.error ? '' : 'Loading the menu…' }}</template>
    <template v-else-if="!menu.matches.length">Nothing matches. </template>
    <template v-else>Showing {{ menu.matches.length }} of {{ menu.products.length }}. </template>
    <button
      v-if="menu.products && menu.matches.length < menu.products.length"
      v-hand-over-focus
      type="button"
      class="link"
      @click="menu.search = {}"
    >
      Show everything
    </button>
  </p>
  <section v-for="{ name, products } in sections" :key="name">
    <h2 class="capitalize">{{ name }}</h2>
    <ul class="products">
      <ProductCard v-for="product in products" :key="product.id" :product />
    </ul>
  </section>
</template>

<style scoped>
.hero {
  display: grid;
  grid-template-columns: 1fr 48%;
  align-items: center;
  gap: 1.5rem;
  padding: 1.25rem 1.5rem 0;
  border-radius: 14px;
  background: var(--tint);
}
.hero > div {
  padding-bottom: 1.25rem;
}
.hero img {
  align-self: end;
  width: 100%;
  height: auto;
}
@media (max-width: 520px) {
  .hero {
    display: block;
    padding: 0;
    background: none;
  }
  .hero > div {
    padding: 0;
  }
  .hero img {
    display: none;
  }
  .products {
    --columns: 1;
  }
}
.products {
  display: grid;
  grid-auto-rows: 1fr;
  grid-template-columns: repeat(var(--columns, 3), minmax(0, 1fr));
  gap: 0.75rem;
  margin-top: 0.6rem;
}
</style>
