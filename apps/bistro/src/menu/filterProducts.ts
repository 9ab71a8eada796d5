import { categories, type Product } from '@toolmount/api/bistro'
import * as z from 'zod'

export const ProductSearch = z
  .object({
    query: z.string().max(200).describe('Words such as "vegan" or "soup". Empty lists everything.'),
    category: z.enum(categories).optional().describe('One part of the menu'),
    minPrice: z.number().min(0).optional().describe('The lowest price, in euros'),
    maxPrice: z.number().min(0).optional().describe('The highest price, in euros'),
  })
  .refine(({ minPrice = 0, maxPrice = Infinity }) => minPrice <= maxPrice, {
    path: ['minPrice'],
    error: 'The lowest price is above the highest.',
  })
export type ProductSearch = z.infer<typeof ProductSearch>

/** Without case, accents or a plural s, so that "creme brulees" finds "Crème brûlée". */
const words = (text: string) =>
  (
    text
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).map((word) => word.replace(/(?<=..)s$/, ''))

export function filterProducts(products: Product[], search: ProductSearch): Product[] {
  const { query, category, minPrice = 0, maxPrice = Infinity } = search
  const wanted = words(query)
  return products.filter((product) => {
    const diets = product.diet === 'vegan' ? 'vegan vegetarian' : (product.diet ?? '')
    const known = words(`${product.name} ${product.description} ${product.category} ${diets}`)
    const price = product.priceCents / 100
    return (
      wanted.every((word) => known.some((each) => each.startsWith(word))) &&
      (!category || product.category === category) &&
      price >= minPrice &&
      price <= maxPrice
    )
  })
}
