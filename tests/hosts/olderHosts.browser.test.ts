import { createRegistry } from '@toolmount/core'
import { describe, expect, test, vi } from 'vitest'
import * as z from 'zod'
import { call, execute, expectLog, expectTools, findTool } from '../support/agent.js'
import { spyOnHost, toolNames, waitForTool } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { status, tool } from '../support/tree.js'
import { installHost, installPolyfill, polyfills } from './installHost.js'
import { chrome146, chrome150, provideContextOnly, registerOnly } from './standIns.js'

const named = (name, options?) =>
  tool({ name, description: 'Gives its name.', execute: () => ({ name }), ...options })

const theirs = (name) => ({ name, description: 'Not ours.', execute: () => ({ theirs: true }) })

eachBinding((mount) => {
  const mountShown = (view) =>
    mount(({ hidden, ...state }) => view(state).map((node) => (node.probe || !hidden) && node))

  describe('navigator.modelContext', () => {
    test('tools that other code registered outlive ours', async () => {
      installHost(chrome146()).context.registerTool(theirs('other'))
      const app = mount(() => [named('ours')])
      await expectTools('other', 'ours')
      app.unmount()
      await expectTools('other')
    })

    test('a name that other code holds is an error, and stays theirs when we leave', async () => {
      expectLog('error')
      installHost(chrome146()).context.registerTool(theirs('taken'))
      const probe = {}
      const app = mount(() => [named('taken'), named('ours'), status('taken', probe)])
      await expect.poll(() => probe.current.error?.message).toContain('Duplicate tool name')
      app.unmount()
      await expectTools('taken')
      expect(await call('taken')).toEqual({ theirs: true })
    })

    test('with only provideContext, the last tool to leave clears the context', async () => {
      const clear = vi.spyOn(installHost(provideContextOnly()).context, 'clearContext')
      const app = mount(({ one }) => [named('a'), !one && named('b')])
      await expectTools('a', 'b')
      await app.set({ one: true })
      await expectTools('a')
      expect(clear).not.toHaveBeenCalled()
      app.unmount()
      await expect.poll(() => clear).toHaveBeenCalledOnce()
    })

    test('document.modelContext wins where there are both', async () => {
      const older = installHost(chrome146())
      installHost(chrome150())
      mount(() => [named('a')])
      await expectTools('a')
      expect(older.agent.tools.size).toBe(0)
    })
  })

  describe('requestUserInteraction', () => {
    function mountRefund(answer, interact) {
      const steps = []
      installHost(chrome146()).client.requestUserInteraction = (ask) => interact(ask, steps)
      const registry = createRegistry({ confirm: async () => (steps.push('ask'), answer) })
      const execute = () => void steps.push('run')
      mount(() => [named('refund', { effect: 'commit', confirm: () => 'Refund?', execute })], {
        provider: () => ({ registry }),
      })
      return steps
    }
    async function around(ask, steps) {
      steps.push('begin')
      await ask()
      steps.push('end')
    }

    test('it surrounds the confirmation and nothing else', async () => {
      const steps = mountRefund(true, around)
      expect(await call('refund')).toEqual({ ok: true })
      expect(steps).toEqual(['begin', 'ask', 'end', 'run'])
    })

    test.each([
      ['the person declines', false, async (ask) => (await ask(), true), 'declined'],
      ['the host answers without asking', true, async () => true, 'declined'],
      ['the host refuses', true, () => Promise.reject(new Error('No')), 'failed'],
    ])('nothing runs if %s', async (_, answer, interact, code) => {
      const steps = mountRefund(answer, interact)
      expect(await call('refund')).toMatchObject({ ok: false, code })
      expect(steps).not.toContain('run')
    })
  })

  describe.each([
    ['Chrome 150 to 152', () => installHost(chrome150())],
    ['@mcp-b/webmcp-polyfill', installPolyfill],
  ])('%s, where unregistering fails a call', (_, install) => {
    function mountSlow() {
      install()
      const finish = []
      const execute = (_, { signal }) =>
        new Promise((resolve) => finish.push(() => resolve({ aborted: signal.aborted })))
      const app = mountShown(({ description = 'Old.' }) => [
        named('slow', { effect: 'read', description, execute }),
        named('idle'),
      ])
      return { app, finish }
    }

    test('a change waits for the last running call, and is then published', async () => {
      const { app, finish } = mountSlow()
      const results = [call('slow'), call('slow')]
      await expect.poll(() => finish.length).toBe(2)
      await app.set({ description: 'New.' })
      finish[0]()
      await Promise.race(results)
      expect(await findTool('slow')).toMatchObject({ description: 'Old.' })
      finish[1]()
      expect(await Promise.all(results)).toEqual([{ aborted: false }, { aborted: false }])
      await expect.poll(() => findTool('slow')).toMatchObject({ description: 'New.' })
    })

    test('only the running tool is held, and it takes no new calls', async () => {
      const { app, finish } = mountSlow()
      const result = call('slow')
      await expect.poll(() => finish.length).toBe(1)
      await app.set({ hidden: true })
      await expectTools('slow')
      expect(await call('slow')).toMatchObject({ code: 'unavailable' })
      finish[0]()
      expect(await result).toEqual({ aborted: true })
      await expectTools()
    })
  })

  describe.each(polyfills)('%s', (_, install) => {
    test('the list is the new one when a call that leaves its page answers', async () => {
      const { context } = await install()
      const open = named('open_ticket', { execute: () => app.update({ opened: true }) })
      const app = mount(({ opened }) => [opened ? named('get_ticket') : open], {
        provider: () => ({}),
      })
      // Straight to the host, so that no helper's promises give the list more time.
      const input = { [Symbol.toPrimitive]: () => '{}' }
      const result = await context.executeTool(await waitForTool('open_ticket'), input)
      expect(await context.getTools()).toMatchObject([{ name: 'get_ticket' }])
      expect(result).toBe('{"ok":true}')
    })

    test('a call that changes its own schema answers with the new one listed', async () => {
      await install()
      const app = mount(({ values = ['a'] }) => [
        named('add', {
          inputSchema: z.object({ after: z.enum(values) }),
          execute: () => app.update({ values: ['a', 'b'] }),
        }),
      ])
      expect(await call('add', { after: 'a' })).toEqual({ ok: true })
      expect((await findTool('add')).inputSchema.properties.after.enum).toEqual(['a', 'b'])
    })

    test('a tool with exposedTo still serves the page', async () => {
      expectLog('warn')
      await install()
      mount(() => [named('shared', { exposedTo: ['https://a.example'] })])
      expect(await call('shared')).toEqual({ name: 'shared' })
    })
  })

  test('arguments that a host passes on as JSON text are read', async () => {
    installHost(chrome146())
    const inputSchema = z.object({ n: z.number() })
    mount(() => [named('echo', { inputSchema, execute: (input) => input })])
    expect(await call('echo', '{"n":2}')).toEqual({ n: 2 })
    expect(await call('echo', '{"n":')).toMatchObject({ code: 'invalid_input' })
  })

  describe('only registerTool, ignoring the signal', () => {
    async function leaveAndReturn(options, state) {
      installHost(registerOnly(options))
      const probe = {}
      const app = mountShown(({ description = 'Old.', visit = 1 }) => [
        named('a', { description, execute: () => ({ visit }) }),
        status('a', probe),
      ])
      const handle = await waitForTool('a')
      await app.set({ hidden: true })
      expect(await execute(handle)).toMatchObject({ ok: false, code: 'unavailable' })
      await expect.poll(() => probe.current.registered).toBe(false)
      await app.set({ hidden: false, visit: 2, ...state })
      expect(await execute(handle)).toEqual({ visit: 2 })
      return { app, probe }
    }

    test.each([true, false])('a tool leaves and comes back (replaces: %s)', async (replaces) => {
      const errors = expectLog('error')
      const { probe } = await leaveAndReturn({ replaces }, {})
      await expect.poll(() => probe.current).toMatchObject({ registered: true, error: undefined })
      expect(errors).not.toHaveBeenCalled()
    })

    test('a change that the host cannot show is an error until it is undone', async () => {
      expectLog('error')
      const { app, probe } = await leaveAndReturn({}, { description: 'New.' })
      await expect.poll(() => probe.current.error?.message).toContain('cannot replace a tool')
      expect(probe.current.registered).toBe(false)
      await app.set({ description: 'Old.' })
      await expect.poll(() => probe.current).toMatchObject({ registered: true, error: undefined })
    })

    test('another refusal of a returning tool is not taken for a duplicate', async () => {
      expectLog('error')
      installHost(registerOnly({ knowsSignal: true }))
      const probe = {}
      const app = mountShown(() => [named('a'), status('a', probe)])
      await waitForTool('a')
      await app.set({ hidden: true })
      await expectTools()
      spyOnHost().mockImplementation(() => {
        throw new Error('Too many tools')
      })
      await app.set({ hidden: false })
      await expect.poll(() => probe.current.error?.message).toContain('Too many tools')
      expect(await toolNames()).toEqual([])
    })
  })
})
