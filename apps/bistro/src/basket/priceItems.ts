import type { Product } from '@toolmount/api/bistro'
import type { Contents } from './basketSchema.js'

export function priceItems(items: Contents['items'], products: Product[] = []) {
  const lines = items.map(({ productId, quantity = 1 }) => {
    const { name = productId, priceCents = 0 } = products.find(({ id }) => id === productId) ?? {}
    return { productId, name, quantity, cents: quantity * priceCents }
  })
  return { lines, totalCents: lines.reduce((sum, { cents }) => sum + cents, 0) }
}
