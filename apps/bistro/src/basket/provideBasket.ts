import { Basket, maxQuantity, pickupTimes, type NewOrder, type Order } from '@toolmount/api/bistro'
import { ToolError, useDraft, useToolContext, useToolPending } from '@toolmount/vue'
import { computed, inject, provide, reactive, ref, type InjectionKey } from 'vue'
import type * as z from 'zod'
import { describeLines, describePickup, euros } from '../format.js'
import { useMenu } from '../menu/useMenu.js'
import { useSender } from '../send/useSender.js'
import { useStored } from '../state/useStored.js'
import { onNotApproved } from './onNotApproved.js'

type Contents = z.input<typeof Basket>

const basketKey: InjectionKey<ReturnType<typeof provideBasket>> = Symbol('basket')

export const useBasket = () => inject(basketKey)!

/** The basket is one draft: the agent edits it with `prepare_order`, the person with buttons. */
export function provideBasket() {
  const menu = useMenu()
  const empty: Contents = { items: [], note: '', name: '', pickup: '' }
  const contents = useStored('bistro.basket', empty)

  /** A dish that the guest takes out keeps its row, or a second tap would hit the next dish. */
  const keptRows = ref<string[]>([])
  const quantityOf = (id: string, items = contents.value.items) => {
    const item = items.find(({ productId }) => productId === id)
    return item ? (item.quantity ?? 1) : 0
  }
  const rows = computed(() => {
    const ids = [...keptRows.value, ...contents.value.items.map(({ productId }) => productId)]
    const items = [...new Set(ids)].map((id) => ({ productId: id, quantity: quantityOf(id) }))
    return menu.price(items)
  })

  const sender = useSender<NewOrder, Order>({
    noun: 'order',
    describe: ({ items }) => describeLines(menu.price(items).lines, ', '),
    announce: ({ id, pickup, totalCents }) =>
      `Order ${id} is with the kitchen. Pay ${euros(totalCents)} when you collect it, ${describePickup(pickup!)}.`,
    onSaved(sent) {
      const { items, note } = contents.value
      const left = items
        .map(({ productId, quantity = 1 }) => ({
          productId,
          quantity: quantity - quantityOf(productId, sent.items),
        }))
        .filter(({ quantity }) => quantity > 0)
      Object.assign(contents.value, { items: left, note: note?.trim() === sent.note ? '' : note })
      if (!left.length) contents.value.pickup = ''
      keptRows.value = []
    },
  })

  /** Every change comes through here, so that no notice outlives the basket that it was about. */
  function edit(patch: Partial<Contents>) {
    Object.assign(contents.value, patch)
    if (patch.items) keptRows.value = []
    sender.receipt = sender.failure = undefined
  }

  const draft = useDraft({
    enabled: () => Boolean(menu.products),
    schema: Basket.superRefine(({ items }, context) => {
      items.forEach(({ productId }, index) => {
        const message = menu.whyNotOnSale(productId)
        if (message)
          context.addIssue({ code: 'custom', path: ['items', index, 'productId'], message })
      })
    }),
    model: {
      get: () => contents.value,
      set: edit,
      validate: () =>
        contents.value.items.length
          ? []
          : [{ path: 'items', message: 'The basket is empty. Add something from the menu.' }],
      // A basket that a reload brought back is the person's too.
      edited: () => Basket.keyof().options.filter((field) => contents.value[field]?.length),
    },
    choices: {
      'items.productId': menu.choicesFor,
      pickup: (words) =>
        pickupTimes()
          .map((id) => ({ id, label: describePickup(id) }))
          .filter(({ id, label }) => `${id} ${label}`.toLowerCase().includes(words.toLowerCase())),
    },
    // The basket is kept on every page.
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
      confirm: ({ items, note, name, pickup }) => ({
        title: 'Place this order?',
        confirmLabel: 'Place order',
        // The whole order, since the dialog's changes leave out what is kept from an earlier one.
        // It does not repeat a new value that is here under its field's title.
        details: {
          Dishes: describeLines(menu.price(items).lines),
          ...(note && { Note: note }),
          Name: name,
          'Collect at': describePickup(pickup),
          'Pay at the counter': euros(menu.price(items).totalCents),
        },
      }),
      async execute(basket, context) {
        const { totalCents } = menu.price(basket.items)
        const order = await sender.send({ ...basket, totalCents }, context).catch((error) => {
          if (error instanceof ToolError && error.code === 'menu_changed') menu.refresh()
          throw error
        })
        return {
          orderId: order.id,
          total: euros(order.totalCents),
          ...(order.replayed && { note: 'This is the earlier order. Nothing new was ordered.' }),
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
      total: menu.products && euros(rows.value.totalCents),
      earliestPickup: pickupTimes()[0],
      placedOrderId: sender.receipt?.id,
      warnings: sender.warnings.map(({ text }) => text),
    }),
  })

  onNotApproved('place_order', () => (sender.failure = new Error('Not sent: it was not approved.')))

  /** Adds portions of a product, or with a negative `change` takes them out. */
  function add(productId: string, change: number) {
    if (sender.sending) return
    const quantities = new Map(rows.value.lines.map((line) => [line.productId, line.quantity]))
    quantities.set(productId, Math.min(quantityOf(productId) + change, maxQuantity))
    const items = [...quantities].map(([productId, quantity]) => ({ productId, quantity }))
    edit({ items: items.filter(({ quantity }) => quantity > 0) })
    keptRows.value = [...quantities.keys()]
  }

  async function place() {
    const outcome = await draft.commit()
    if (outcome.ok || !outcome.issues) return
    sender.failure = new Error(outcome.issues.map(({ message }) => message).join(' '))
  }

  const portions = computed(() => rows.value.lines.reduce((sum, line) => sum + line.quantity, 0))
  const basket = reactive({ contents, rows, portions, sender, draft, quantityOf, edit, add, place })
  provide(basketKey, basket)
  return basket
}
