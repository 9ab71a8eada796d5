import { toolmount, useTool } from '@toolmount/vue'
import { expect, onTestFinished, test } from 'vitest'
import { createApp, h, KeepAlive, onErrorCaptured, ref, Suspense, Transition } from 'vue'
import { createMemoryHistory, createRouter, RouterView } from 'vue-router'
import { createContainer } from '../forms/renderForm.js'
import { call, toolNames } from '../support/agent.js'

const useAction = (execute, name = 'act') => useTool({ name, description: 'A tool.', execute })

function show(component, ...plugins) {
  const app = createApp(component)
  app.config.errorHandler = () => {}
  for (const plugin of [...plugins, toolmount()]) app.use(plugin)
  app.mount(createContainer())
  onTestFinished(() => app.unmount())
}

const Boundary = {
  setup(_, { slots }) {
    const hasFailed = ref(false)
    onErrorCaptured(() => !(hasFailed.value = true))
    return () => (hasFailed.value ? h('p', 'Sorry') : slots.default())
  },
}

const Broken = {
  render() {
    throw new Error('A render error')
  },
}

const fragile = (whenBroken) => ({
  setup() {
    const isBroken = ref(false)
    useAction(() => void (isBroken.value = true))
    return () => (isBroken.value ? whenBroken() : h('p'))
  },
})

test.each([
  ['alone', (page) => page],
  ['round <KeepAlive>', (page) => h(KeepAlive, [page])],
  ['round <Suspense>', (page) => h(Suspense, () => page)],
])('leave animation: with an out-in <Transition> %s, the new tools are there', async (_, wrap) => {
  const pageOf = (id) => ({
    setup() {
      useAction(() => {}, `page_${id}`)
      return () => h('h1', id)
    },
  })
  const router = createRouter({
    history: createMemoryHistory(),
    routes: [0, 1].map((id) => ({ path: `/${id}`, component: pageOf(id) })),
  })
  await router.push('/0')
  const slot = ({ Component }) =>
    h(Transition, { mode: 'out-in', duration: 200 }, () => wrap(Component))
  const setup = () => {
    useAction(({ id }) => void router.push(`/${id}`))
    return () => h('div', h(RouterView, slot))
  }
  show({ setup }, router)
  for (const id of [1, 0, 1]) {
    await call('act', { id })
    expect(await toolNames()).toEqual(['act', `page_${id}`])
    expect(document.querySelector('h1').textContent).toBe(`${id}`)
  }
})

test.each([
  ['its own render', Broken.render],
  ["a child's render", () => h(Broken)],
])('an error in %s, for which a boundary removes the tool, fails its call', async (_, broken) => {
  const Page = fragile(broken)
  show({ render: () => h(Boundary, () => h(Page)) })
  expect(await call('act')).toMatchObject({
    code: 'failed',
    error: expect.stringMatching(/render/),
  })
})

test('so does one that leaves its component blank', async () => {
  const Page = fragile(Broken.render)
  show({ render: () => h(Page) })
  expect(await call('act')).toMatchObject({ code: 'failed' })
})

test('an error elsewhere, or within the next page, fails no call', async () => {
  const step = ref(0)
  const Page = { setup: () => (useAction(() => void step.value++), () => h('p')) }
  show({
    render: () => [
      h(Boundary, () => (step.value > 0 ? h(Broken) : h('p'))),
      step.value < 2 ? h(Page) : h(Broken),
    ],
  })
  expect([await call('act'), await call('act')]).toEqual([{ ok: true }, { ok: true }])
  expect(await toolNames()).toEqual([])
})
