import { categories, type Product } from '@toolmount/api/bistro'
import * as z from 'zod'

export const ProductSearch = z
  .object({
    query: z.string().max(200).describe('Words such as "vegan" or "soup"'),
    category: z.enum(categories).describe('One part of the menu'),
    minPrice: z.number().min(0).describe('The lowest price, in euros'),
    maxPrice: z.number().min(0).describe('The highest price, in euros'),
  })
  .partial()
export type ProductSearch = z.infer<typeof ProductSearch>

const fillers = new Set('a an the some any of with and or please dish dishes food'.split(' '))
const synonyms = new Map(
  Object.entries({
    veggie: 'vegetarian',
    meatless: 'vegetarian',
    chip: 'frie',
    eggplant: 'aubergine',
    pudding: 'dessert',
    sweet: 'dessert',
  }),
)

/** Without case, accents, fillers or a plural s, so that "creme brulees" finds "Crème brûlée". */
const words = (text: string) =>
  (
    text
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  )
    .filter((word) => !fillers.has(word))
    .map((word) => word.replace(/(?<=..)s$/, ''))
    .map((word) => synonyms.get(word) ?? word)

function hasWords({ name, description, category, diet }: Product, query: string) {
  const known = words(`${name} ${description} ${category} ${diet ? `${diet} vegetarian` : ''}`)
  return words(query).every((word) => known.some((each) => each.startsWith(word)))
}

export function filterProducts(products: Product[], search: ProductSearch): Product[] {
  const { query = '', category, minPrice = 0, maxPrice = Infinity } = search
  // "Steak and fries" is one dish, and "soup and coffee" is two.
  const isOneDish = products.some((product) => hasWords(product, query))
  const wishes = isOneDish
    ? [query]
    : query.split(/\b(?:and|or)\b|[,&+]/i).filter((wish) => words(wish).length)
  return products.filter((product) => {
    const price = product.priceCents / 100
    return (
      wishes.some((wish) => hasWords(product, wish)) &&
      (!category || product.category === category) &&
      price >= minPrice &&
      price <= maxPrice
    )
  })
}
