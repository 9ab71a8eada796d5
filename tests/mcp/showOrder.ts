// A page about one order, in the test's `framework`. The test drives it through `shop`.
import * as react from '@toolmount/react'
import * as vue from '@toolmount/vue'
import { createElement, StrictMode, useState } from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { createApp, ref } from 'vue'

const toolsFor = (orderId) => ({
  get_order: {},
  get_report: { name: 'read_report' },
  ship_order: { bind: { orderId }, confirm: (input) => `Ship order ${input.orderId}` },
  refund_order: { bind: { orderId }, timeoutMs: window.timeoutMs },
})

/** Each mounts the hook, and returns the function that shows another order. */
const mounts = {
  React(client) {
    let show
    function Order() {
      const [orderId, setOrderId] = useState('A1')
      show = setOrderId
      react.useMcpTools({ client, tools: toolsFor(orderId) })
      return null
    }
    const app = createElement(StrictMode, null, createElement(Order))
    flushSync(() => createRoot(document.querySelector('main')).render(app))
    return (id) => flushSync(() => show(id))
  },
  Vue(client) {
    const orderId = ref('A1')
    function setup() {
      vue.useMcpTools({ client: ref(client), tools: toolsFor(orderId) })
      return () => null
    }
    createApp({ setup }).mount('main')
    return (id) => void (orderId.value = id)
  },
}

export async function showOrder(Client, Transport) {
  const client = new Client({ name: 'shop', version: '1' })
  const connect = () => client.connect(new Transport(new URL('/mcp', location.href)))
  const notified = []
  client.fallbackNotificationHandler = async ({ method }) => void notified.push(method)
  await connect()
  window.shop = { client, connect, notified, show: mounts[window.framework](client) }
}
