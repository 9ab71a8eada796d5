import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { call, expectTools } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { available, status, tool } from '../support/tree.js'
import { installHost, installPolyfill } from './installHost.js'
import { chrome146, chrome150 } from './standIns.js'

const ping = tool({ name: 'ping', description: 'Answers.', execute: () => ({ pong: true }) })

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }))
afterEach(() => void vi.useRealTimers())

/** Real timers drop the pending fake ones, so a host not found within the second never is. */
async function arriveAfter(ms, install) {
  await vi.advanceTimersByTimeAsync(ms)
  install()
  await vi.advanceTimersByTimeAsync(1000)
  await vi.dynamicImportSettled()
  await vi.advanceTimersByTimeAsync(0)
  vi.useRealTimers()
}

eachBinding((mount) => {
  test.each([
    ['a polyfill', 1, installPolyfill],
    ['a polyfill', 10_000, installPolyfill],
    ['an extension on navigator', 4321, () => installHost(chrome146())],
  ])('%s that comes %i ms after mount is noticed within 1 s', async (_, ms, install) => {
    const probe = {}
    mount(() => [ping, status('ping', probe)])
    expect(probe.current.supported).toBe(false)
    await arriveAfter(ms, install)
    expect(await call('ping')).toEqual({ pong: true })
    await expect.poll(() => probe.current.supported).toBe(true)
  })

  test('a host that replaces another gets the tools, and the first loses them', async () => {
    const first = installHost(chrome146())
    mount(() => [ping])
    await expectTools('ping')
    await arriveAfter(2000, () => installHost(chrome150()))
    await expectTools('ping')
    expect(first.agent.tools.size).toBe(0)
  })

  test('useAvailableTools notices a late host on a page that declares no tool', async () => {
    const probe = {}
    mount(() => [available(undefined, probe)])
    await arriveAfter(10_000, () => installHost(chrome150()).context.registerTool(ping.options))
    await expect.poll(() => probe.current).toMatchObject([{ name: 'ping' }])
  })

  describe.each([
    ['a render', (app) => app.set({ count: 1 })],
    ['a navigation', () => history.replaceState(null, '', location.href)],
    ['a focus', () => document.querySelector('button').focus()],
  ])('12 s after the start, %s', (_, cause) => {
    async function mountAndWait() {
      const button = document.body.appendChild(document.createElement('button'))
      onTestFinished(() => button.remove())
      const app = mount(() => [{ ...ping }])
      await vi.advanceTimersByTimeAsync(12_000)
      vi.useRealTimers()
      return app
    }

    test('offers the tools to a host that has been installed', async () => {
      const app = await mountAndWait()
      installPolyfill()
      await cause(app)
      expect(await call('ping')).toEqual({ pong: true })
    })

    test('moves the tools to a host that has replaced the first', async () => {
      const first = installHost(chrome146())
      const app = await mountAndWait()
      await expectTools('ping')
      installHost(chrome150())
      await cause(app)
      await expectTools('ping')
      expect(first.agent.tools.size).toBe(0)
    })
  })

  test('with no host the looking ends, and a later mount looks again', async () => {
    const app = mount(({ more }) => [ping, more && tool({ ...ping.options, name: 'more' })])
    await vi.advanceTimersByTimeAsync(12_000)
    expect(vi.getTimerCount()).toBe(0)
    vi.useRealTimers()
    installPolyfill()
    await app.set({ more: true })
    await expectTools('more', 'ping')
  })
})
