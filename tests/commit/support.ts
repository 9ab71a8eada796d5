import { createRegistry } from '@toolmount/core'
import { DocumentView, yieldToRender } from '@toolmount/core/internal'
import { afterEach, vi } from 'vitest'
import * as z from 'zod'
import { eachBinding } from '../support/bindings.js'
import { draft, tool } from '../support/tree.js'

function deferred() {
  const slot = {}
  slot.promise = new Promise((resolve) => (slot.resolve = resolve))
  return slot
}

/** A function whose calls wait for the test: `(await fn.next()).resolve(value)`. */
export function gated() {
  const slots = []
  const slot = (index) => (slots[index] ??= deferred())
  let made = 0
  let taken = 0
  const fn = vi.fn(
    (input, context) =>
      new Promise((resolve, reject) =>
        slot(made++).resolve({ input, ...context, resolve, reject }),
      ),
  )
  return Object.assign(fn, { next: () => slot(taken++).promise })
}

/** Waits until `count` calls are under way. The browser hands each over in a task of its own. */
export async function untilArrived(count) {
  while (new DocumentView().calls().length < count) await yieldToRender()
}

export const failure = (code) => ({ ok: false, code })

// Unresolved idempotency keys belong to the document, so each test refunds orders of its own.
let shopId = 0

export const refundTool = ({ order = 2 }, options) =>
  tool({
    name: 'refund',
    description: 'Refunds the order on screen.',
    effect: 'commit',
    inputSchema: z.object({ amount: z.number().positive() }),
    confirm: ({ amount }) => ({
      title: 'Send refund',
      details: { Shop: shopId, Order: order, Amount: amount },
    }),
    execute: ({ amount }) => ({ order, amount }),
    ...options,
  })

const Refund = z.object({
  amount: z
    .number()
    .positive()
    .transform((euros) => euros * 100),
  note: z.string().optional(),
})

export const refundDraft = (probe, commit, options) =>
  draft(
    {
      schema: Refund,
      prepare: { name: 'prepare', description: 'Prepares a refund.' },
      commit: {
        name: 'send',
        description: 'Sends the refund.',
        confirm: ({ amount }) => ({
          title: 'Send refund',
          details: { Shop: shopId, Cents: amount },
        }),
        execute: (values) => values,
        ...commit,
      },
      ...options,
    },
    probe,
  )

/**
 * Like `eachBinding`, with a registry. `open(view, { state, ...registryOptions })` gives the app,
 * with `events` from the journal and `asked`, the confirmer through which the test answers.
 */
export function eachShop(suite) {
  eachBinding((mount) => {
    const start = location.href
    afterEach(() => {
      vi.useRealTimers()
      history.replaceState(null, '', start)
    })
    suite((view, { state, ...options } = {}) => {
      shopId++
      const asked = gated()
      const events = []
      const registry = createRegistry({
        confirm: asked,
        onEvent: (event) => events.push(event),
        ...options,
      })
      const app = mount(view, {
        state,
        provider: ({ location, pending, agents = true }) => ({
          registry,
          location,
          pending,
          agents,
        }),
      })
      const answer = async (value) => (await asked.next()).resolve(value)
      return Object.assign(app, { registry, asked, events, answer })
    })
  })
}
