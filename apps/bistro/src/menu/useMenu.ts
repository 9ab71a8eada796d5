import type { Product } from '@toolmount/api/bistro'
import { defineStore } from 'pinia'
import { computed, ref, shallowRef } from 'vue'
import { request } from '../api.js'
import { shownOnScreen, useFailure } from '../ui/useFailure.js'
import { filterProducts, type ProductSearch } from './filterProducts.js'

export const useMenu = defineStore('menu', () => {
  const products = shallowRef<Product[]>()
  const search = ref<ProductSearch>({ query: '' })
  const matches = computed(() => filterProducts(products.value ?? [], search.value))
  const { message: failure, track } = useFailure()

  async function load() {
    products.value = await track(() => request<Product[]>('/products'))
  }
  const refresh = () => load().catch(shownOnScreen)
  const find = (productId: string) => products.value?.find(({ id }) => id === productId)

  void refresh()
  return { products, search, matches, failure, load, refresh, find }
})
