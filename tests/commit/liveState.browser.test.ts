// In Vue, `confirm` and `execute` read live state, where React's close over one render.
import { createRegistry, toolmount, useTool } from '@toolmount/vue'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createApp, ref } from 'vue'
import { call } from '../support/agent.js'
import { failure, gated } from './support.js'

function openOrder(confirm) {
  const order = ref(2)
  const execute = vi.fn(() => ({ order: order.value }))
  const app = createApp({
    setup() {
      const name = 'refund'
      useTool({
        name,
        description: 'Refunds.',
        effect: 'commit',
        confirm: () => confirm(order),
        execute,
      })
      return () => order.value
    },
  })
  app.use(toolmount({ registry: createRegistry({ confirm: () => true }) }))
  app.mount(document.createElement('div'))
  onTestFinished(() => app.unmount())
  return { order, execute }
}

test('a change in any microtask after an async confirm never reaches execute', async () => {
  const lookUp = gated()
  const { order } = openOrder(async ({ value }) => {
    if (value === 2) await lookUp()
    return `Refund ${value}`
  })
  const outcomes = new Set()
  for (let microtasks = 0; microtasks < 12; microtasks++) {
    order.value = 2
    const result = call('refund')
    ;(await lookUp.next()).resolve()
    ;(await lookUp.next()).resolve()
    for (let n = 0; n < microtasks; n++) await undefined
    order.value = 3
    const answer = await result
    outcomes.add(answer.code ?? answer.order)
  }
  expect([...outcomes]).toEqual(['stale', 2])
})

test('a change that leaves the text alone has confirm read again, and the call runs', async () => {
  const visits = ref(0)
  let readings = 0
  openOrder(async (order) => {
    const title = `Refund ${order.value}, ${visits.value >= 0}`
    await undefined
    if (++readings === 2) visits.value++
    return title
  })
  expect(await call('refund')).toEqual({ order: 2 })
  expect(readings).toBe(3)
})

test('state that never holds still runs nothing', async () => {
  const { execute } = openOrder(async (order) => {
    const { value } = order
    await undefined
    order.value = value + 1
    return 'Refund'
  })
  expect(await call('refund')).toMatchObject(failure('stale'))
  expect(execute).not.toHaveBeenCalled()
})
