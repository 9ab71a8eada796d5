import { cleanup, render } from '@testing-library/vue'
import {
  createRegistry,
  toolmount,
  useTool,
  useToolContext,
  useToolRegistry,
  useToolScope,
  useToolStatus,
} from '@toolmount/vue'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import {
  defineAsyncComponent,
  effectScope,
  getCurrentInstance,
  h,
  KeepAlive,
  nextTick,
  ref,
  Suspense,
} from 'vue'
import * as z from 'zod'
import { call, expectLog, expectTools, findTool, toolNames } from '../../../tests/support/agent.js'

afterEach(cleanup)

const offer = (name, options) =>
  useTool({ name, description: 'A tool.', execute: () => name, ...options })
const component = (setup, view = () => null) => ({ setup: () => (setup(), view) })
const later = (value) => new Promise((resolve) => setTimeout(resolve, 80, value))

function inScope(run) {
  const scope = effectScope(true)
  scope.run(run)
  onTestFinished(() => scope.stop())
  return scope
}

test('options take refs and getters, in a bare effect scope, until it stops', async () => {
  const [name, enabled, routes] = [ref('a'), ref(true), ref(['/nowhere'])]
  let status
  const scope = inScope(() => {
    offer(name, { description: () => `Tool ${name.value}.`, enabled, route: routes })
    status = useToolStatus(name)
  })
  routes.value.push('/*')
  await expectTools('a')
  name.value = 'b'
  await expect.poll(() => findTool('b')).toMatchObject({ description: 'Tool b.' })
  await expect.poll(() => status.registered.value).toBe(true)
  enabled.value = false
  await expect.poll(() => status.registered.value).toBe(false)
  enabled.value = true
  await expectTools('b')
  scope.stop()
  await expectTools()
})

test.each([
  ['a getter', (values) => () => z.object({ v: z.enum([...values.value]) })],
  ['a getter of JSON Schema', (values) => () => ({ properties: { v: { enum: values.value } } })],
  ['a reactive JSON Schema', (values) => ref({ properties: { v: { enum: values.value } } })],
])('a schema in %s follows what it reads', async (_, schemaOf) => {
  const values = ref(['a'])
  inScope(() => offer('pick', { inputSchema: schemaOf(values) }))
  expect(await call('pick', { v: 'b' })).toMatchObject({ code: 'invalid_input' })
  values.value.push('b')
  await expect
    .poll(async () => (await findTool('pick'))?.inputSchema.properties.v.enum)
    .toEqual(['a', 'b'])
})

test('a zod schema in a deep ref still validates', async () => {
  inScope(() => offer('pick', { inputSchema: ref(z.object({ n: z.number() })) }))
  expect(await call('pick', { n: '1' })).toBe('pick')
})

test('a getter that throws takes its tool off the list, until it recovers', async () => {
  const errors = expectLog('error')
  const order = ref({ id: 1 })
  inScope(() => {
    offer('guarded', { enabled: () => !!order.value, description: () => `${order.value.id}` })
    offer('careless', { description: () => `${order.value.id}` })
  })
  await expectTools('careless', 'guarded')
  order.value = null
  await expectTools()
  expect(errors).toHaveBeenCalledOnce()
  order.value = { id: 2 }
  await expectTools('careless', 'guarded')
})

test('a context value is read only when the agent asks', async () => {
  const count = ref(1)
  const value = vi.fn(() => ({ count }))
  inScope(() => useToolContext({ name: 'count', description: 'The count.', value }))
  count.value++
  await expectTools('get_page_context')
  expect(value).not.toHaveBeenCalled()
  expect((await call('get_page_context')).count.value).toEqual({ count: 2 })
})

test("useToolScope covers its own component's later tools and its children", async () => {
  const enabled = ref(true)
  const Child = component(() => offer('child'))
  const setup = () => {
    offer('before')
    useToolScope({ enabled })
    offer('after')
  }
  render(component(setup, () => h(Child)))
  await expectTools('after', 'before', 'child')
  enabled.value = false
  await expectTools('before')
})

test("a store's tool outlives the component that first used the store", async () => {
  const shown = ref(true)
  const User = component(() => (inScope(() => offer('store')), offer('own')))
  render({ render: () => h(KeepAlive, [shown.value ? h(User) : null]) })
  await expectTools('own', 'store')
  shown.value = false
  await expectTools('store')
})

test('a component that mounts inside a deactivated page waits to be shown', async () => {
  const [shown, loaded] = [ref(true), ref(false)]
  const Late = component(() => offer('late'))
  const Page = component(
    () => offer('page'),
    () => h('div', loaded.value ? h(Late) : []),
  )
  render({ render: () => h(KeepAlive, [shown.value ? h(Page) : null]) })
  await expectTools('page')
  shown.value = false
  await nextTick()
  loaded.value = true
  await nextTick()
  expect(await toolNames()).toEqual([])
  shown.value = true
  await expectTools('late', 'page')
})

const Ticket = component(
  () => offer('get_ticket'),
  () => 'ticket',
)
const loaders = {
  'an async component': () => defineAsyncComponent(() => later(Ticket)),
  '<Suspense>': () => {
    const Loading = { setup: () => later(() => h(Ticket)) }
    return { render: () => h(Suspense, null, { default: () => h(Loading) }) }
  },
}

function renderOpener(Next) {
  const open = ref(false)
  const setup = () => offer('open', { execute: () => void (open.value = true) })
  render(component(setup, () => h('div', open.value ? h(Next) : 'list')))
}

test.each(Object.keys(loaders))('early answer: the result waits for %s', async (name) => {
  renderOpener(loaders[name]())
  await call('open')
  expect(document.body.innerText.trim()).toBe('ticket')
  expect(await toolNames()).toEqual(['get_ticket', 'open'])
})

test('a component that never loads gets a bounded answer', async () => {
  renderOpener(defineAsyncComponent(() => new Promise(() => {})))
  expect(await call('open')).toEqual({ ok: true })
})

test("useToolRegistry gives the plugin's registry, beneath a scope too", () => {
  const registry = createRegistry()
  let found
  const App = component(() => (useToolScope({}), (found = useToolRegistry())))
  render(App, { global: { plugins: [toolmount({ registry })] } })
  expect(found).toBe(registry)
})

test('a nested effect scope belongs to its component, and to the tool scope around it', async () => {
  const [shown, enabled] = [ref(true), ref(true)]
  const Page = component(() => {
    effectScope().run(() => offer('own'))
    useToolScope({ enabled })
    effectScope().run(() => effectScope().run(() => offer('scoped')))
  })
  render({ render: () => h(KeepAlive, [shown.value ? h(Page) : null]) })
  await expectTools('own', 'scoped')
  enabled.value = false
  await expectTools('own')
  shown.value = false
  await expectTools()
})

test('a tool whose owner this version of Vue does not show is not listed, and warns', async () => {
  const warn = expectLog('warn')
  const Unknown = component(() => {
    delete getCurrentInstance().isDeactivated
    offer('unknown')
  })
  render(
    component(
      () => offer('known'),
      () => h(Unknown),
    ),
  )
  await expectTools('known')
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('this version of Vue'))
})
