// The page that builtPage.e2e.ts bundles and drives. Its query chooses the binding and options.
import * as react from '@toolmount/react'
import * as vue from '@toolmount/vue'
import { createElement } from 'react'
import { createRoot } from 'react-dom/client'
import { createApp } from 'vue'

const query = new URLSearchParams(location.search)
const seen = { runs: 0, outcomes: [] }
Object.assign(window, { seen })

const registry = react.createRegistry({
  confirm: query.has('browserConfirm') ? react.browserConfirm : undefined,
  confirmTimeoutMs: Number(query.get('confirmTimeoutMs')) || undefined,
  onEvent: (event) => event.type === 'call' && seen.outcomes.push(event.outcome),
})

const refund = {
  name: 'refund',
  description: 'Refunds the order.',
  effect: 'commit',
  confirm: ({ note }) => ({ title: 'Send refund', details: { Order: 2, Note: note } }),
  execute: ({ hang }, { idempotencyKey }) => {
    window.key = idempotencyKey
    return hang ? new Promise(() => {}) : { run: ++seen.runs }
  },
}

const root = document.querySelector('main')
if (query.get('binding') === 'Vue') {
  createApp({ setup: () => vue.useTool(refund), render: () => null })
    .use(vue.toolmount({ registry }))
    .mount(root)
} else {
  const Order = () => react.useTool(refund)
  createRoot(root).render(createElement(react.ToolProvider, { registry }, createElement(Order)))
}
