import type { Basket, Product } from '@toolmount/api/bistro'
import { defineStore } from 'pinia'
import { computed } from 'vue'
import { request } from '../api.js'
import { useLoader } from '../state/useLoader.js'
import { useStored } from '../state/useStored.js'
import { filterProducts, type ProductSearch } from './filterProducts.js'
import { parsePrice } from './parsePrice.js'

/** The filters as their fields hold them, with the prices as text. */
const toFilters = ({ query = '', category, minPrice, maxPrice }: ProductSearch) => ({
  query,
  category,
  minPrice: String(minPrice ?? ''),
  maxPrice: String(maxPrice ?? ''),
})

export const useMenu = defineStore('menu', () => {
  const {
    data: products,
    error,
    loading,
    refresh,
  } = useLoader(() => request<Product[]>('/products'))
  const filters = useStored('bistro.filters', toFilters({}))

  const search = computed<ProductSearch>({
    get: () => ({
      ...filters.value,
      minPrice: parsePrice(filters.value.minPrice),
      maxPrice: parsePrice(filters.value.maxPrice),
    }),
    set: (wanted) => (filters.value = toFilters(wanted)),
  })
  const matches = computed(() => filterProducts(products.value ?? [], search.value))

  const find = (productId: string) => products.value?.find(({ id }) => id === productId)

  function choicesFor(query: string) {
    const known = find(query)
    const found = known ? [known] : filterProducts(products.value ?? [], { query })
    return found.map(({ id, name }) => ({ id, label: name }))
  }

  function whyNotOnSale(productId: string) {
    const product = find(productId)
    if (!product) return `"${productId}" is not on the menu.`
    return product.soldOut ? `${product.name} is sold out.` : undefined
  }

  function price(items: Basket['items']) {
    const lines = items.map(({ productId, quantity }) => {
      const { name = productId, priceCents = 0 } = find(productId) ?? {}
      return { productId, name, quantity, cents: quantity * priceCents }
    })
    return { lines, totalCents: lines.reduce((sum, { cents }) => sum + cents, 0) }
  }

  refresh()
  return {
    products,
    error,
    loading,
    filters,
    matches,
    refresh,
    search,
    choicesFor,
    whyNotOnSale,
    price,
  }
})
