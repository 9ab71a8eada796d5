// A small shop, in React or Vue, and what the tests and the benchmark need to drive it.
import { createRegistry, limitToolList, ToolError } from '@toolmount/core'
import { DocumentView, openJournal } from '@toolmount/core/internal'
import * as react from '@toolmount/react'
import * as vue from '@toolmount/vue'
import { createRoot } from 'react-dom/client'
import { createApp, h } from 'vue'
import * as z from 'zod'
import { runtime } from '../../core/src/runtime/runtime.js'
import { mountDevtools } from '../src/index.js'

const sent = []
const refund = {
  schema: z.object({
    amount: z.number().positive().describe('The amount in euros.'),
    reason: z.enum(['damaged', 'late', 'other']).describe('Why the customer gets it.'),
  }),
  prepare: {
    name: 'prepare_refund',
    description: 'Fill in the refund form for the order on screen.',
  },
  commit: {
    name: 'send_refund',
    description: 'Send the prepared refund to the customer.',
    confirm: ({ amount }) => ({ title: 'Send refund', details: { Amount: `€${amount}` } }),
    execute: (values) => (sent.push(values), { refunded: values.amount }),
  },
}

function useShop({ useDraft, useTool, useToolContext }) {
  useToolContext({ name: 'order', description: 'The order on screen.', value: { id: 'A-1042' } })
  useTool({
    name: 'search_orders',
    description: 'Find orders by customer or product.',
    effect: 'read',
    inputSchema: z.object({
      query: z.string().describe('Words to look for.'),
      limit: z.number().int().default(10).describe('How many orders to return.'),
    }),
    execute: (input) => ({ ...input, orders: ['A-1042'] }),
  })
  useTool({ name: 'list_staff', description: 'List the staff.', route: '/admin/*', execute() {} })
  return useDraft(refund)
}

function ReactShop() {
  const draft = useShop(react)
  return (
    <input
      aria-label="Refund amount"
      value={draft.values?.amount ?? ''}
      onChange={(event) => draft.edit({ amount: Number(event.target.value) })}
    />
  )
}

function RenameForm() {
  react.useTool({ name: 'rename_order', description: 'Rename the order.', execute() {} })
  return null
}

const VueShop = {
  setup() {
    const draft = useShop(vue)
    return () =>
      h('input', {
        'aria-label': 'Refund amount',
        value: draft.values?.amount,
        onInput: (event) => draft.edit({ amount: Number(event.target.value) }),
      })
  },
}

const registry = createRegistry()
const removers = new Map()
const agentTools = new Map()
let agent

window.fixture = {
  ...{
    createRegistry,
    declarations: runtime.reconciler.sources,
    hosts: runtime.hosts,
    limitToolList,
    mountDevtools,
    openJournal,
    registry,
    sent,
    ToolError,
    z,
  },
  showShop(framework) {
    const container = document.querySelector('#shop')
    if (framework === 'Vue') createApp(VueShop).mount(container)
    else createRoot(container).render(<ReactShop />)
  },
  /** Shows a modal scope with a tool of its own, and returns a function that closes it. */
  showModal() {
    const root = createRoot(document.createElement('div'))
    root.render(
      <react.ToolScope modal>
        <RenameForm />
      </react.ToolScope>,
    )
    return () => root.unmount()
  },
  /** Lets what waits for a frame happen. */
  async frames() {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame)
  },
  /** Declares a read tool that returns its input, unless `options` say otherwise. */
  add(name, options, into = registry) {
    const tool = { name, description: `Does ${name}.`, effect: 'read', execute: (input) => input }
    removers.set(name, into.register({ ...tool, ...options }))
  },
  remove: (name) => removers.get(name)(),
  /** Calls as an agent would, without the browser's cost of 0.6 ms a call. */
  async call(name, input = {}) {
    agent ??= new DocumentView().attach({ register: (tool) => agentTools.set(tool.name, tool) })
    while (!agentTools.has(name)) await new Promise(requestAnimationFrame)
    return agentTools.get(name).execute(input, { signal: new AbortController().signal })
  },
}
