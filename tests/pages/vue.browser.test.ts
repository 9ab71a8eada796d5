import { createRegistry, toolmount, useTool } from '@toolmount/vue'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import {
  createApp,
  getCurrentInstance,
  h,
  KeepAlive,
  onErrorCaptured,
  ref,
  Suspense,
  Transition,
} from 'vue'
import { createMemoryHistory, createRouter, RouterView } from 'vue-router'
import { createContainer, mountVue } from '../forms/renderForm.js'
import { call, expectLog, toolNames, waitForTool } from '../support/agent.js'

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

const offering = (options, render = () => h('p')) => ({
  setup() {
    useTool({ name: 'act', description: 'A tool.', execute() {}, ...options })
    return render
  },
})

async function slowRouter() {
  const component = () => new Promise((resolve) => setTimeout(resolve, 80, { render: () => null }))
  const routes = ['/old', '/new'].map((path) => ({ path, component }))
  const router = createRouter({ history: createMemoryHistory(), routes })
  await router.push('/old')
  const App = offering({
    execute: () => void router.push('/new'),
    result: () => router.currentRoute.value.path,
  })
  return { router, App }
}

test('with no plugin, `result` waits for the router', async () => {
  const { router, App } = await slowRouter()
  mountVue(App, (app) => app.use(router))
  expect(await call('act')).toBe('/new')
})

test('a `$router` that is not vue-router is left alone', async () => {
  const $router = Object.freeze({ push() {}, state: { status: 'pending' } })
  const registry = createRegistry({ confirm: () => true })
  mountVue(
    offering({ effect: 'commit', confirm: () => 'Restart?', result: () => 'done' }),
    (app) => {
      app.config.globalProperties.$router = $router
      app.use(toolmount({ registry }))
    },
  )
  expect(await call('act')).toBe('done')
})

describe('changed internals', () => {
  const expectWarning = (warn, library) =>
    expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(`version of ${library} `))

  test('a <Suspense> that hides its loading fails `result`, and warns', async () => {
    const warn = expectLog('warn')
    let suspense
    const Page = { setup: () => ((suspense = getCurrentInstance().suspense), () => h('p')) }
    show(offering({ result: () => 'rows' }, () => h(Suspense, () => h(Page))))
    delete suspense.pendingBranch
    expect(await call('act')).toMatchObject({ code: 'failed' })
    expectWarning(warn, 'Vue')
  })

  test('a router that hides its leave guards is still waited for, and warns', async () => {
    const warn = expectLog('warn')
    const { router, App } = await slowRouter()
    show(App, router)
    await waitForTool('act')
    // The router itself needs them, so they are hidden only from the first look.
    const [record] = router.currentRoute.value.matched
    const { leaveGuards } = record
    vi.spyOn(record, 'leaveGuards', 'get')
      .mockReturnValue(leaveGuards)
      .mockReturnValueOnce(undefined)
    expect(await call('act')).toBe('/new')
    expectWarning(warn, 'vue-router')
  })

  test('a Pinia that hides its scope breaks no app, and warns', async () => {
    const warn = expectLog('warn')
    show(offering({ execute: () => 'done' }), (app) => (app.config.globalProperties.$pinia = {}))
    expect(await call('act')).toBe('done')
    expectWarning(warn, 'Pinia')
  })
})
