import { maxQuantity, type NewOrder, type Order } from '@toolmount/api/bistro'
import { ToolError, useDraft, useToolContext, useToolPending } from '@toolmount/vue'
import { computed, inject, provide, reactive, type InjectionKey } from 'vue'
import { describeLines, euros } from '../format.js'
import { useMenu } from '../menu/useMenu.js'
import { onNotApproved } from '../send/onNotApproved.js'
import { useSender } from '../send/useSender.js'
import { useStored } from '../state/useStored.js'
import { basketSchema, type Contents } from './basketSchema.js'
import { priceItems } from './priceItems.js'

const empty = (): Contents => ({ items: [], note: '' })

const basketKey: InjectionKey<ReturnType<typeof provideBasket>> = Symbol('basket')

export const useBasket = () => inject(basketKey)!

/** The basket is one draft: the agent edits it with `prepare_order`, the person with buttons. */
export function provideBasket() {
  const menu = useMenu()
  const contents = useStored('bistro.basket', empty())
  const schema = computed(() => basketSchema(menu.products))
  const price = (items: Contents['items']) => priceItems(items, menu.products)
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

  onNotApproved('place_order', () => (sender.failure = new Error('Not sent: it was not approved.')))

  /** Only the very same order can be sent again without the risk of two. */
  const differsFromUnresolved = computed(() => {
    if (!draft.unresolved || !sender.isInDoubt || sender.sending) return false
    const { items, note } = contents.value
    return (
      JSON.stringify([items, note]) !==
      JSON.stringify([draft.unresolved.items, draft.unresolved.note])
    )
  })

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

  const basket = reactive({
    contents,
    isEmpty,
    issues,
    priced,
    sender,
    differsFromUnresolved,
    edit,
    add,
    fillInAgain: () => edit(lastSent),
    undoChanges: () => edit({ ...draft.unresolved }),
    commit: draft.commit,
  })
  provide(basketKey, basket)
  return basket
}
