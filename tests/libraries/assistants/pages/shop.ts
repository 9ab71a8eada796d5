import { z } from 'zod'

// One shop for both bindings. Its name with a dot and its tuple are what providers refuse.

export const pages = [{ path: '/checkout', description: 'Where an order is placed.' }]

export const searchTool = {
  name: 'shop.search',
  description: 'Finds products in a range of prices.',
  effect: 'read',
  inputSchema: z.object({ 'price[range]': z.tuple([z.number(), z.number()]) }),
  execute: () => ['Tea'],
}

export const orderDraft = {
  schema: z.object({ item: z.string() }),
  prepare: { name: 'prepare_order', description: 'Fills in the order.' },
  commit: {
    name: 'place_order',
    description: 'Places the order.',
    confirm: ({ item }) => ({ title: `Order ${item}?`, confirmLabel: 'Order' }),
    execute: async ({ item }) => (await fetch(`/orders/${item}`, { method: 'POST' })).json(),
  },
}

/** The words of a conversation whose messages have parts, or plain content. */
export const toLines = (messages) =>
  messages
    .filter(({ role }) => role !== 'tool')
    .flatMap((message) => message.parts ?? { type: 'text', ...message })
    .flatMap((part) => (part.type === 'text' && (part.text ?? part.content)) || [])
