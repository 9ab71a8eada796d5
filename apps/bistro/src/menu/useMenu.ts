import type { Product } from '@toolmount/api/bistro'
import { defineStore } from 'pinia'
import { computed } from 'vue'
import { request } from '../api.js'
import { useLoader } from '../state/useLoader.js'
import { useStored } from '../state/useStored.js'
import { filterProducts, type ProductSearch } from './filterProducts.js'
import { parsePrice } from './parsePrice.js'

/** The filters as their fields hold them, with the prices as text. */
const toFilters = ({ query, category, minPrice, maxPrice }: ProductSearch) => ({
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
  const filters = useStored('bistro.filters', toFilters({ query: '' }))

  const matches = computed(() =>
    filterProducts(products.value ?? [], {
      ...filters.value,
      minPrice: parsePrice(filters.value.minPrice),
      maxPrice: parsePrice(filters.value.maxPrice),
    }),
  )
  const search = (wanted: ProductSearch) => (filters.value = toFilters(wanted))

  refresh()
  return { products, error, loading, filters, matches, refresh, search }
})
