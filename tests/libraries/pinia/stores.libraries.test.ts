import { createRegistry, toolmount, useTool, useToolScope } from '@toolmount/vue'
import { acceptHMRUpdate, createPinia, defineStore, disposePinia } from 'pinia'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createApp, effectScope, h, reactive, ref } from 'vue'
import { failure, gated } from '../../commit/support.js'
import { createContainer } from '../../forms/renderForm.js'
import { call, expectTools } from '../../support/agent.js'

const defineCart = ({ name = 'checkout', version = 1, route } = {}) =>
  defineStore('cart', () => {
    const orders = ref(0)
    useTool({
      name,
      description: 'Orders the cart.',
      effect: 'commit',
      route,
      confirm: () => 'Order the cart',
      execute: () => ({ version, orders: ++orders.value }),
    })
    return { orders }
  })

const read = (name) => useTool({ name, description: 'Reads.', effect: 'read', execute() {} })

function createShop(root = () => null) {
  const app = createApp(root)
  const pinia = createPinia()
  const asked = gated()
  const session = reactive({ user: 'ann', location: '/cart' })
  const plugin = toolmount({
    registry: createRegistry({ confirm: asked }),
    location: () => session.location,
    enabled: () => !!session.user,
    resetKey: () => session.user,
  })
  onTestFinished(() => {
    app.unmount()
    disposePinia(pinia)
  })
  async function checkOut(name = 'checkout') {
    const result = call(name)
    ;(await asked.next()).resolve(true)
    return result
  }
  const start = () => app.mount(createContainer())
  return { app, pinia, plugin, asked, session, checkOut, start }
}

describe.each([
  'store, pinia, toolmount',
  'store, toolmount, pinia',
  'pinia, store, toolmount',
  'toolmount, store, pinia',
  'pinia, toolmount, store',
  'toolmount, pinia, store',
])('in the order %s', (order) => {
  function open(useCart) {
    const shop = createShop()
    const steps = {
      store: () => useCart(shop.pinia),
      pinia: () => shop.app.use(shop.pinia),
      toolmount: () => shop.app.use(shop.plugin),
    }
    for (const step of order.split(', ')) steps[step]()
    shop.start()
    return shop
  }

  test('a store’s tool has the plugin’s confirmer, location, `resetKey` and `enabled`', async () => {
    const useCart = defineCart({ route: '/cart' })
    const { pinia, asked, session, checkOut } = open(useCart)
    expect(await checkOut()).toEqual({ version: 1, orders: 1 })

    const result = call('checkout')
    await asked.next()
    session.user = 'bob'
    expect(await result).toMatchObject(failure('cancelled'))
    expect(useCart(pinia).orders).toBe(1)

    session.location = '/'
    await expectTools()
    session.location = '/cart'
    await expectTools('checkout')
    session.user = undefined
    await expectTools()
  })

  test('a hot reload leaves the new code’s tools, over the same state', async () => {
    const useCart = defineCart()
    const { pinia, session, checkOut } = open(useCart)
    const reload = acceptHMRUpdate(useCart, { data: {} })
    await checkOut()

    reload({ useCart: defineCart({ version: 2 }) })
    expect(await checkOut()).toEqual({ version: 2, orders: 2 })
    reload({ useCart: defineCart({ version: 3, name: 'order' }) })
    await expectTools('order')
    expect(await checkOut('order')).toEqual({ version: 3, orders: 3 })
    expect(useCart(pinia).orders).toBe(3)

    session.user = undefined
    await expectTools()
    session.user = 'ann'
    await expectTools('order')
    useCart(pinia).$dispose()
    await expectTools()
  })
})

test('a hot reload keeps the store’s subscribers, and the tools of a store that it uses', async () => {
  const { app, pinia, plugin, start } = createShop()
  const useStock = defineStore('stock', () => (read('stock'), {}))
  const defineList = (name) =>
    defineStore('list', () => (useStock(), read(name), { count: ref(0) }))
  app.use(pinia).use(plugin)
  start()
  const useList = defineList('before')
  const onChange = vi.fn()
  useList().$subscribe(onChange, { flush: 'sync' })

  acceptHMRUpdate(useList, { data: {} })({ useList: defineList('after') })
  await expectTools('after', 'stock')
  useList().count++
  expect(onChange).toHaveBeenCalled()
})

test('a store takes its own scope, and not that of the component that first uses it', async () => {
  const open = ref(true)
  const useList = defineStore('list', () => {
    useToolScope({ enabled: open })
    read('list')
    return {}
  })
  const Page = {
    setup() {
      useToolScope({ enabled: false })
      useList()
      return () => null
    },
  }
  const { app, pinia, plugin, start } = createShop(() => h(Page))
  app.use(pinia).use(plugin)
  start()
  await expectTools('list')
  open.value = false
  await expectTools()
})

test('the plugin leaves alone another Pinia’s stores and a bare effect scope', async () => {
  const { app, pinia, plugin, session, start } = createShop()
  const other = createPinia()
  const bare = effectScope()
  onTestFinished(() => bare.stop())
  defineStore('other', () => (read('other'), {}))(other)
  bare.run(() => read('bare'))
  defineCart()(pinia)
  app.use(pinia).use(plugin)
  start()

  session.user = undefined
  await expectTools('other', 'bare')
  disposePinia(other)
  await expectTools('bare')
})
