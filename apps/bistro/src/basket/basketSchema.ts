import { Basket, type Product } from '@toolmount/api/bistro'
import type * as z from 'zod'

export type Contents = z.input<typeof Basket>

/** The schema of a basket that holds only what can be ordered now. */
export const basketSchema = (products: Product[] = []) =>
  Basket.superRefine(({ items }, context) => {
    items.forEach(({ productId }, index) => {
      const product = products.find(({ id }) => id === productId)
      if (product && !product.soldOut) return
      context.addIssue({
        code: 'custom',
        path: ['items', index, 'productId'],
        message: product ? `${product.name} is sold out.` : `"${productId}" is not on the menu.`,
      })
    })
  })
