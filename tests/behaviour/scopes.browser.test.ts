import { afterEach, expect, test, vi } from 'vitest'
import { call, expectTools, spyOnHost, toolNames, waitForTool } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { scope, tool } from '../support/tree.js'

const start = location.href
afterEach(() => history.replaceState(null, '', start))

const where = (name, route) =>
  tool({ name, description: 'Reads.', effect: 'read', route, execute: (_, { params }) => params })

eachBinding((mount) => {
  test("with no location given, routes follow the browser's URL", async () => {
    mount(() => [where('list', '/tickets'), scope({ route: '/tickets/:id' }, [where('one')])])
    history.pushState(null, '', '/tickets/?status=open#top')
    await expectTools('list')
    history.pushState(null, '', '/tickets/a%20b')
    await expectTools('one')
    expect(await call('one')).toEqual({ id: 'a b' })
    history.back()
    await expectTools('list')
  })

  test('a given location wins, and parameters add up through the scopes', async () => {
    const host = spyOnHost()
    const app = mount(() => [scope({ route: '/:team/*' }, [where('one', '/:_/tickets/:id')])], {
      state: { location: '/red/tickets/1' },
      provider: ({ location }) => ({ location }),
    })
    expect(await call('one')).toMatchObject({ team: 'red', id: '1' })
    await app.set({ location: '/red/tickets/2' })
    expect(await call('one')).toMatchObject({ id: '2' })
    expect(host).toHaveBeenCalledOnce()
    await app.set({ location: '/red' })
    await expectTools()
  })

  test('a tool needs every scope above it open', async () => {
    const app = mount(
      ({ outer, inner }) => [
        scope({ enabled: outer }, [where('a'), scope({ enabled: inner }, [where('b')])]),
      ],
      { state: { outer: true, inner: true } },
    )
    await expectTools('a', 'b')
    await app.set({ inner: false })
    await expectTools('a')
    await app.set({ outer: false, inner: true })
    await expectTools()
  })

  const endings = {
    'signing out': [(app) => app.set({ enabled: false }), []],
    'an aborted signal': [(_, controller) => controller.abort(), []],
    'an unmount': [(app) => app.unmount(), []],
    'switching account': [(app) => app.set({ resetKey: '1' }), ['edit', 'read']],
    'another route parameter': [(app) => app.set({ location: '/t/2' }), ['edit', 'read']],
  }

  test.each(Object.keys(endings))('%s ends the pending calls beneath the scope', async (name) => {
    const [end, toolsAfter] = endings[name]
    const controller = new AbortController()
    const execute = vi.fn((_, { until }) => until(() => false))
    const host = spyOnHost()
    const app = mount(
      ({ enabled = true, resetKey }) => [
        scope({ enabled, resetKey, route: '/t/:id', signal: controller.signal }, [
          tool({ name: 'read', description: 'Reads.', effect: 'read', execute }),
          tool({ name: 'edit', description: 'Edits.', effect: 'draft', execute }),
        ]),
      ],
      { state: { resetKey: 1, location: '/t/1' }, provider: ({ location }) => ({ location }) },
    )
    await expectTools('edit', 'read')
    // The host delivers in order, so both edits have arrived once the read is running.
    const calls = [call('edit'), call('edit'), call('read')]
    await expect.poll(() => execute.mock.calls.length).toBe(2)

    await end(app, controller)
    const codes = (await Promise.all(calls)).map(({ code }) => code)
    expect(codes).toEqual(['outcome_unknown', 'cancelled', 'cancelled'])
    expect(execute).toHaveBeenCalledTimes(2)
    expect(await toolNames()).toEqual(toolsAfter)
    expect(host).toHaveBeenCalledTimes(2)
  })

  test("the last account's stuck call does not hold up the next account's", async () => {
    const execute = vi.fn(({ stuck }) => (stuck ? gate.promise : 'done'))
    const gate = Promise.withResolvers()
    const app = mount(({ resetKey }) => [
      scope({ resetKey }, [tool({ name: 'edit', description: 'Edits.', execute })]),
    ])
    const stuck = call('edit', { stuck: true })
    await expect.poll(() => execute).toHaveBeenCalled()
    await app.set({ resetKey: 2 })
    expect(await Promise.race([stuck, call('edit')])).toMatchObject({ code: 'stale' })
    expect(await Promise.race([stuck, call('edit')])).toBe('done')
    gate.resolve()
    await stuck
  })

  test('a new query ends no call', async () => {
    const gate = Promise.withResolvers()
    const execute = vi.fn((_, { signal }) => gate.promise.then(() => ({ aborted: signal.aborted })))
    const app = mount(
      () => [tool({ name: 'edit', description: 'Edits.', route: '/t/:id', execute })],
      {
        state: { location: '/t/1' },
        provider: ({ location }) => ({ location }),
      },
    )
    await waitForTool('edit')
    const result = call('edit')
    await expect.poll(() => execute).toHaveBeenCalled()
    await app.set({ location: '/t/1/?tab=notes' })
    gate.resolve()
    expect(await result).toEqual({ aborted: false })
  })
})
