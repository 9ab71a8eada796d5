import { createRegistry, toolmount, useTool, useToolScope } from '@toolmount/vue'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import {
  createApp,
  createVaporApp,
  effectScope,
  h,
  nextTick,
  reactive,
  ref,
  vaporInteropPlugin,
} from 'vue'
import { failure, gated } from '../../commit/support.js'
import { call, expectTools, toolNames } from '../../support/agent.js'
import VaporPages from './VaporPages.vue'

const offer = (name, options) =>
  useTool({ name, description: 'A tool.', execute: () => name, ...options })

const apps = {
  'a Vapor app': (props) => createVaporApp(VaporPages, props),
  'an ordinary app': (props) =>
    createApp({ render: () => h(VaporPages, props) }).use(vaporInteropPlugin),
}

describe.each(Object.entries(apps))('Vapor components in %s', (_, create) => {
  function mount({ page = () => offer('page'), loaded = true, confirm }) {
    const warn = vi.spyOn(console, 'warn')
    const state = reactive({ mounted: true, shown: true, loaded })
    // `createVaporApp` calls a root prop that is a function, so `setup` props come in an object.
    const app = create({ state, setup: { page, child: () => offer('child') } })
    app.use(toolmount({ registry: createRegistry({ confirm }) }))
    app.mount(document.createElement('div'))
    onTestFinished(() => {
      app.unmount()
      expect(warn).not.toHaveBeenCalled()
    })
    return state
  }

  test('a tool is listed while its component is mounted and not kept out of sight', async () => {
    const state = mount({})
    await expectTools('child', 'page')
    expect(await call('child')).toBe('child')
    state.shown = false
    await expectTools()
    state.shown = true
    await expectTools('child', 'page')
    state.loaded = false
    await expectTools('page')
    state.mounted = false
    await expectTools()
  })

  test('a component that mounts inside a deactivated page waits to be shown', async () => {
    const state = mount({ loaded: false })
    await expectTools('page')
    state.shown = false
    await nextTick()
    state.loaded = true
    await nextTick()
    expect(await toolNames()).toEqual([])
    state.shown = true
    await expectTools('child', 'page')
  })

  test("a scope covers its component's later tools, nested effect scopes and children", async () => {
    const enabled = ref(true)
    mount({
      page() {
        offer('before')
        useToolScope({ enabled })
        offer('after')
        effectScope().run(() => offer('nested'))
      },
    })
    await expectTools('after', 'before', 'child', 'nested')
    enabled.value = false
    await expectTools('before')
  })

  test("a store's tool outlives the component that first used the store", async () => {
    const store = effectScope(true)
    onTestFinished(() => store.stop())
    const state = mount({ page: () => store.run(() => offer('store')) })
    await expectTools('child', 'store')
    state.shown = false
    await expectTools('store')
  })

  test('a commit does not run once its page has left the screen', async () => {
    const [confirm, execute] = [gated(), vi.fn()]
    const page = () => offer('pay', { effect: 'commit', confirm: () => 'Pay 10', execute })
    const state = mount({ page, confirm })
    const result = call('pay')
    const request = await confirm.next()
    state.shown = false
    await nextTick()
    request.resolve(true)
    expect(await result).toMatchObject(failure('cancelled'))
    expect(execute).not.toHaveBeenCalled()
  })
})
