import { z } from 'zod'

// One shop for both bindings and every chat library.

export const pages = [{ path: '/checkout', description: 'Where an order is placed.' }]

const post = async (path) => (await fetch(path, { method: 'POST' })).json()

export const shopTools = [
  // Its name and each of its parameters are what some provider refuses.
  {
    name: 'shop.search',
    description: 'Finds products.',
    effect: 'read',
    inputSchema: z.object({
      'price[range]': z.tuple([z.number(), z.number()]),
      size: z.enum(['', 'large']),
      weight: z.number().positive(),
      word: z.string().regex(/^(?!x)/),
    }),
    execute: () => ['Tea'],
  },
  {
    name: 'add_note',
    description: 'Adds a note.',
    effect: 'draft',
    inputSchema: z.object({ text: z.string().optional() }),
    execute: ({ text }) => post(`/notes/${text}`),
  },
]

export const orderDraft = {
  schema: z.object({ item: z.string() }),
  prepare: { name: 'prepare_order', description: 'Fills in the order.' },
  commit: {
    name: 'place_order',
    description: 'Places the order.',
    confirm: ({ item }) => ({ title: `Order ${item}?`, confirmLabel: 'Order' }),
    execute: ({ item }) => post(`/orders/${item}`),
  },
}

export const options = { maxSteps: 6 }

/** The chat is kept through a reload, as an app would keep it. */
export const restored = JSON.parse(sessionStorage.getItem('chat') ?? '[]')

/** Takes `{ messages, error, status, send, stop, retry, regenerate, approve }`, for tests to call. */
export function expose(chat) {
  sessionStorage.setItem('chat', JSON.stringify(chat.messages))
  return (window.chat = chat)
}

export const aiSdkControls = (chat, messages) => ({
  send: (text) => chat.sendMessage({ text }),
  stop: () => chat.stop(),
  retry: () => chat.sendMessage(),
  regenerate: () => chat.regenerate(),
  async approve() {
    const { approval } = messages.at(-1).parts.find((part) => part.approval)
    await chat.addToolApprovalResponse({ id: approval.id, approved: true })
    await chat.sendMessage()
  },
})

/** The words of a conversation whose messages have parts, or plain content. */
export const toLines = (messages) =>
  messages
    .filter(({ role }) => role !== 'tool')
    .flatMap((message) => message.parts ?? { type: 'text', ...message })
    .flatMap((part) => (part.type === 'text' && (part.text ?? part.content)) || [])
