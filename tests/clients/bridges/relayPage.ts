// A shop whose refund tool appears once an order is open, offered to the relay as the docs say.
import { createRegistry } from '@toolmount/core'
import { connectRelay } from './connectRelay.js'

const registry = createRegistry()

registry.register({
  name: 'open_order',
  description: 'Opens the order.',
  effect: 'draft',
  execute() {
    registry.register({
      name: 'refund_order',
      description: 'Refunds the open order.',
      effect: 'commit',
      inputSchema: { type: 'object', properties: { euros: { type: 'number' } } },
      confirm: ({ euros }) => `Refund €${euros}?`,
      execute: async ({ euros }) => (await fetch(`/refunds/${euros}`, { method: 'POST' })).json(),
    })
  },
})

connectRelay(Number(new URLSearchParams(location.search).get('port')))
