import { Basket, maxQuantity, type Order, type Product } from '@toolmount/api/bistro'
import { ToolError, useDraft, useToolContext } from '@toolmount/vue'
import { computed, inject, provide, reactive, ref, watch, type InjectionKey } from 'vue'
import type * as z from 'zod'
import { sendOnce } from '../api.js'
import { describeLines, euros } from '../format.js'
import { useMenu } from '../menu/useMenu.js'
import { useFailure } from '../ui/useFailure.js'
import { keepAcrossReloads } from './keepAcrossReloads.js'

const basketKey: InjectionKey<ReturnType<typeof provideBasket>> = Symbol('basket')

export const useBasket = () => inject(basketKey)!

/** A basket that holds only what can be ordered now. */
const basketFrom = (products: Product[]) =>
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

/** The basket is one draft: the agent edits it with `prepare_order`, the person with buttons. */
export function provideBasket() {
  const menu = useMenu()
  const placed = ref<Order>()
  const sending = ref(false)
  const { message: failure, track } = useFailure()

  function price(items: z.input<typeof Basket>['items'] = []) {
    const lines = items.map(({ productId, quantity = 1 }) => {
      const { name = productId, priceCents = 0 } = menu.find(productId) ?? {}
      return { productId, name, quantity, cents: quantity * priceCents }
    })
    return { lines, totalCents: lines.reduce((sum, { cents }) => sum + cents, 0) }
  }

  const draft = useDraft({
    enabled: () => Boolean(menu.products),
    schema: computed(() => basketFrom(menu.products ?? [])),
    prepare: {
      name: 'prepare_order',
      description:
        'Fill the takeaway basket for the person to review. It replaces the whole basket, so include what should stay. Nothing is ordered yet.',
    },
    commit: {
      name: 'place_order',
      description: 'Send the basket to the kitchen as it stands, once the person approves.',
      confirm({ items, note }) {
        const { lines, totalCents } = price(items)
        return {
          title: 'Place this order?',
          confirmLabel: 'Place order',
          details: {
            Items: describeLines(lines),
            ...(note && { Note: note }),
            Total: euros(totalCents),
            'Collect and pay': 'At the counter of Bistro Lumen',
          },
        }
      },
      async execute(basket, context) {
        const { totalCents } = price(basket.items)
        sending.value = true
        try {
          const order = await track(() =>
            sendOnce<Order>('/orders', { ...basket, totalCents }, context),
          )
          placed.value = order
          return { orderId: order.id, total: euros(order.totalCents) }
        } catch (error) {
          if (error instanceof ToolError && error.code === 'menu_changed') await menu.refresh()
          throw error
        } finally {
          sending.value = false
        }
      },
    },
  })
  keepAcrossReloads(draft, () => Boolean(menu.products))

  const priced = computed(() => price(draft.values?.items))

  watch(
    () => draft.values,
    (values) => {
      failure.value = undefined
      if (values) placed.value = undefined
    },
  )

  useToolContext({
    name: 'basket',
    description: 'The takeaway basket as the person sees it, and the order that was just placed.',
    value: () => ({
      items: draft.values?.items ?? [],
      note: draft.values?.note,
      total: euros(priced.value.totalCents),
      placedOrderId: placed.value?.id,
    }),
  })

  /** Adds portions of a product, or with a negative `change` takes them out. */
  function add(productId: string, change: number) {
    if (sending.value) return
    const quantities = new Map(priced.value.lines.map((line) => [line.productId, line.quantity]))
    quantities.set(productId, Math.min((quantities.get(productId) ?? 0) + change, maxQuantity))
    const items = [...quantities]
      .map(([productId, quantity]) => ({ productId, quantity }))
      .filter(({ quantity }) => quantity > 0)
    if (items.length || draft.values?.note) draft.edit({ items })
    else draft.discard()
  }

  const basket = reactive({ draft, priced, placed, sending, failure, add })
  provide(basketKey, basket)
  return basket
}
