import { createRegistry } from '@toolmount/core'
import { describe, expect, test, vi } from 'vitest'
import { failure, gated, refundDraft, refundTool } from '../commit/support.js'
import { eachFormBinding } from '../forms/renderForm.js'
import { call, expectLog, expectTools, toolNames } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { context, navigation, scope, shownText, tool, tools } from '../support/tree.js'

const described = (name, options) => ({ name, description: 'A tool.', execute() {}, ...options })
const other = tool(described('other'))

eachBinding((mount) => {
  describe('`enabled: undefined`', () => {
    test.each([
      ['a tool', 'admin', (given) => tool(described('admin', given))],
      ['a list of tools', 'admin', (given) => tools([described('admin', given)])],
      ['a scope', 'admin', (given) => scope(given, [tool(described('admin'))])],
      ['a draft', 'prepare send', (given) => refundDraft({}, {}, given)],
      ['a context', 'get_page_context', (given) => context(described('admin', given))],
      ['the navigation tool', 'open_page', (given) => navigation({ pages: [], ...given })],
    ])('turns %s off, and leaving it out turns it on', async (_, names, declare) => {
      expectLog('warn')
      const off = { given: { enabled: undefined } }
      const app = mount(({ given }) => [other, declare(given)], { state: off })
      await expectTools('other')
      for (const given of [{}, { enabled: true }]) {
        await app.set({ given })
        await expectTools('other', ...names.split(' '))
        await app.set(off)
        expect(await toolNames()).toEqual(['other'])
      }
    })

    test('warns once in development', async () => {
      const warn = expectLog('warn')
      const name = crypto.randomUUID()
      const app = mount(() => [other, tool(described(name, { enabled: undefined }))])
      await app.set({ again: true })
      await expectTools('other')
      expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(`"${name}" is off`))
    })
  })

  describe('`agents`', () => {
    function open(view) {
      const asked = gated()
      const registry = createRegistry({ confirm: asked })
      const provider = ({ agents }) => ({ registry, agents })
      return Object.assign(mount(view, { state: { agents: true }, provider }), { asked })
    }

    test.each([false, undefined])('%s lists nothing, and keeps the draft', async (agents) => {
      expectLog('warn')
      const app = open(() => [scope({}, [other, context(described('user')), refundDraft({})])])
      const { draftId } = await call('prepare', { amount: 5 })
      await app.set({ agents })
      await expectTools()
      expect(shownText()).toBe('{"amount":5}')

      await app.set({ agents: true })
      await expectTools('other', 'get_page_context', 'prepare', 'send')
      const sending = call('send', { draftId })
      ;(await app.asked.next()).resolve(true)
      expect(await sending).toEqual({ amount: 500 })
    })

    test('the person commits while it is off, and while it is being turned off', async () => {
      const [handle, authorize] = [{}, gated()]
      const app = open(() => [refundDraft(handle, { authorize })])
      for (const amount of [5, 6]) {
        handle.current.edit({ amount })
        const outcome = handle.current.commit()
        const guard = await authorize.next()
        await app.set({ agents: false })
        authorize.mockImplementationOnce(() => true)
        guard.resolve(true)
        expect(await outcome).toMatchObject({ ok: true })
      }
    })

    test('turning it off closes a request, and ends a read that ignores its signal', async () => {
      const [read, execute] = [gated(), vi.fn()]
      const app = open(() => [
        refundTool({}, { execute }),
        tool(described('read', { effect: 'read', execute: read })),
      ])
      const answers = [call('refund', { amount: 5 }), call('read')]
      const [request] = await Promise.all([app.asked.next(), read.next()])
      await app.set({ agents: false })
      expect(await Promise.all(answers)).toMatchObject([failure('cancelled'), failure('cancelled')])
      expect(request.signal.aborted).toBe(true)
      expect(execute).not.toHaveBeenCalled()
    })

    test('a commit that has started finishes', async () => {
      const execute = gated()
      const app = open(() => [refundTool({}, { execute })])
      const answer = call('refund', { amount: 5 })
      ;(await app.asked.next()).resolve(true)
      const run = await execute.next()
      await app.set({ agents: false })
      await expectTools()
      expect(run.signal.aborted).toBe(false)
      run.resolve('paid')
      expect(await answer).toBe('paid')
    })
  })
})

eachFormBinding((mount) => {
  test.each([false, true])(
    'a form follows both switches (declarative: %s)',
    async (declarative) => {
      expectLog('warn')
      const app = mount(({ given }) => ({ declarative, ...given }), '<input name="guests">')
      // A provider is a scope to the core, so the harness's scope stands in for one.
      for (const off of [{ given: { enabled: undefined } }, { scope: { agents: false } }]) {
        await expectTools('book')
        await app.set(off)
        await expectTools()
        await app.set({ given: undefined, scope: undefined })
      }
      await expectTools('book')
    },
  )
})
