import { Basket, maxQuantity, type NewOrder, type Order, type Product } from '@toolmount/api/bistro'
import {
  ToolError,
  useDraft,
  useToolActivity,
  useToolContext,
  useToolPending,
} from '@toolmount/vue'
import { computed, inject, provide, reactive, watch, type InjectionKey } from 'vue'
import type * as z from 'zod'
import { describeLines, euros } from '../format.js'
import { useMenu } from '../menu/useMenu.js'
import { useSender } from '../send/useSender.js'
import { useStored } from '../state/useStored.js'

type Contents = z.input<typeof Basket>

const empty = (): Contents => ({ items: [], note: '' })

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
  const contents = useStored('bistro.basket', empty())
  const schema = computed(() => basketFrom(menu.products ?? []))
  const sender = reactive(
    useSender<NewOrder, Order>({
      path: '/orders',
      noun: 'order',
      describe: ({ items }) => describeLines(price(items).lines, ', '),
    }),
  )
  let lastSent = empty()

  const priced = computed(() => price(contents.value.items))
  const filledFields = computed(() =>
    (['items', 'note'] as const).filter((field) => contents.value[field]?.length),
  )
  const isEmpty = computed(() => !filledFields.value.length)
  const issues = computed(() => schema.value.safeParse(contents.value).error?.issues ?? [])

  function price(items: Contents['items']) {
    const lines = items.map(({ productId, quantity = 1 }) => {
      const { name = productId, priceCents = 0 } = menu.find(productId) ?? {}
      return { productId, name, quantity, cents: quantity * priceCents }
    })
    return { lines, totalCents: lines.reduce((sum, { cents }) => sum + cents, 0) }
  }

  const draft = useDraft({
    enabled: () => Boolean(menu.products),
    schema,
    model: {
      get: () => contents.value,
      set: edit,
      // A basket that a reload brought back is the person's too.
      edited: () => filledFields.value,
    },
    // The basket is on every page.
    blocksNavigation: false,
    prepare: {
      name: 'prepare_order',
      description:
        'Fill the takeaway basket for the person to review. Items replace all that it holds, so include what should stay; omit them to keep the basket as it is. Nothing is ordered yet.',
      authorize: () => !sender.sending || 'The basket is being sent. Wait until that has ended.',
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
        try {
          const order = await sender.send({ ...basket, totalCents }, context)
          lastSent = basket
          contents.value = empty()
          return {
            orderId: order.id,
            total: euros(order.totalCents),
            ...(order.replayed && { note: 'This is the earlier order. Nothing new was ordered.' }),
          }
        } catch (error) {
          if (error instanceof ToolError && error.code === 'menu_changed') menu.refresh()
          throw error
        }
      },
    },
  })
  useToolPending(() => menu.loading || sender.sending)

  useToolContext({
    name: 'basket',
    description: 'The takeaway basket as the person sees it, and the order that was just placed.',
    value: () => ({
      ...contents.value,
      total: menu.products && euros(priced.value.totalCents),
      placedOrderId: sender.receipt?.id,
      warnings: sender.warnings.map(({ text }) => text),
    }),
  })

  const activity = useToolActivity()
  watch(
    () => activity.value.findLast(({ type }) => type === 'confirmation'),
    (event) => {
      if (event?.type !== 'confirmation' || !['declined', 'withdrawn'].includes(event.action))
        return
      sender.failure = new Error('Not sent: it was not approved.')
    },
  )

  /** Every change comes through here, so that no notice outlives the basket that it was about. */
  function edit(patch: Partial<Contents>): void {
    Object.assign(contents.value, patch)
    sender.receipt = sender.failure = undefined
  }

  /** Adds portions of a product, or with a negative `change` takes them out. */
  function add(productId: string, change: number) {
    if (sender.sending) return
    const quantities = new Map(priced.value.lines.map((line) => [line.productId, line.quantity]))
    quantities.set(productId, Math.min((quantities.get(productId) ?? 0) + change, maxQuantity))
    const items = [...quantities]
      .map(([productId, quantity]) => ({ productId, quantity }))
      .filter(({ quantity }) => quantity > 0)
    edit({ items })
    if (isEmpty.value) draft.discard()
  }

  const fillInAgain = () => edit(lastSent)

  const basket = reactive({
    contents,
    isEmpty,
    issues,
    priced,
    sender,
    edit,
    add,
    fillInAgain,
    commit: draft.commit,
  })
  provide(basketKey, basket)
  return basket
}
