import { limitToolList } from '@toolmount/core'
import { availableToolsStore } from '@toolmount/core/binding'
import { createTestAgent } from '@toolmount/testing'
import { expect, onTestFinished, test } from 'vitest'
import { control, eachFormBinding, theForm } from '../forms/renderForm.js'
import {
  call,
  execute,
  expectLog,
  expectTools,
  findTool,
  spyOnHost,
  toolNames,
} from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { countChanges } from '../support/countChanges.js'
import { pageAgent, status, tool } from '../support/tree.js'
import { pendingSuite } from './pending.suite.js'
import { endLimitAfterEach, FIXED, named, published, register, run } from './support.js'

endLimitAfterEach()
pendingSuite()

const many = (count) => Array.from({ length: count }, (_, index) => named(`tool_${index}`))

eachBinding((mount) => {
  test('the list follows the screen nine times, and the tenth change is the last', async () => {
    limitToolList()
    const changes = countChanges()
    const app = mount(({ page = 0 }) => [tool(named(`page_${page}`))])
    await expectTools('page_0')
    changes.take()
    for (let page = 1; page <= 15; page++) {
      await app.set({ page })
      await published()
      expect(await toolNames()).toEqual(page < 10 ? [`page_${page}`] : FIXED)
    }
    expect(changes.take()).toBe(10)
    expect(await run('draft', 'page_15')).toMatchObject({ result: 'page_15' })
  })

  test('the status, the page agent and the test agent see the tools themselves', async () => {
    limitToolList({ changes: 0 })
    const [state, own] = [{}, {}]
    mount(() => [tool(named('edit')), status('edit', state), pageAgent({}, own)])
    await expectTools(...FIXED)
    await expect.poll(() => state.current.registered).toBe(true)
    const agent = createTestAgent()
    onTestFinished(agent.dispose)
    for (const each of [own.current, agent]) {
      expect(await each.list()).toMatchObject([{ name: 'edit' }])
    }
  })

  test.each([10, 0])("with %i changes, a host's refusal is in the status", async (changes) => {
    expectLog('error')
    limitToolList({ changes })
    spyOnHost().mockRejectedValue(new Error('Tools are off here'))
    const state = {}
    mount(() => [tool(named('edit')), status('edit', state)])
    await expect.poll(() => state.current.error?.message).toContain('Tools are off here')
  })
})

test('a list at the limit of tools stays, and one more is never shown to the host', async () => {
  limitToolList()
  const host = spyOnHost()
  register(many(50))
  await expect.poll(toolNames).toHaveLength(50)
  const remove = register(named('extra'))
  await expectTools(...FIXED)
  remove()
  await published()
  expect(await toolNames()).toEqual(FIXED)
  expect(host).toHaveBeenCalledTimes(54)
})

test('a first list that is too long is not listed in part', async () => {
  limitToolList()
  const host = spyOnHost()
  register(many(51))
  await expectTools(...FIXED)
  expect(host).toHaveBeenCalledTimes(4)
})

test.each([
  ['e', ['long']],
  ['é', FIXED],
])('bytes are counted in UTF-8: 3,000 times %s', async (letter, expected) => {
  limitToolList({ bytes: 5000 })
  register(named('long', { description: letter.repeat(3000) }))
  await expectTools(...expected)
})

test('a tool that leaves and comes back the same within a task costs no change', async () => {
  limitToolList({ changes: 1 })
  const remove = register(named('edit'))
  await expectTools('edit')
  remove()
  await Promise.resolve()
  register(named('edit', { execute: () => 'new' }))
  await published()
  expect(await call('edit')).toBe('new')
})

test('the call that brings in the fixed tools is answered, with them listed', async () => {
  limitToolList({ changes: 1 })
  register(named('open', { execute: () => (register(named('next')), 'opened') }))
  expect(await call('open')).toBe('opened')
  expect(await toolNames()).toEqual(FIXED)
})

test('useAvailableTools goes on with the tools themselves, beside those of other code', async () => {
  limitToolList({ changes: 1 })
  const store = availableToolsStore()
  onTestFinished(store.subscribe(() => {}))
  const shown = () => store.getSnapshot().map(({ name, effect }) => `${name} ${effect}`)
  const other = new AbortController()
  onTestFinished(() => other.abort())
  await document.modelContext.registerTool(named('other'), { signal: other.signal })
  register(named('look', { effect: 'read' }))
  await expectTools('look', 'other')

  const remove = register(named('pay', { effect: 'commit', confirm: () => 'Pay?' }))
  await expectTools(...FIXED, 'other')
  await expect.poll(shown).toEqual(['look read', 'other draft', 'pay commit'])
  const [look, foreign, pay] = store.getSnapshot()
  expect([await pay.call(), await foreign.call()]).toEqual(['pay', 'other'])
  await expect(look.call({}, { signal: AbortSignal.abort() })).rejects.toThrow()

  remove()
  await expect.poll(shown).toEqual(['look read', 'other draft'])
  await expect(pay.call()).rejects.toThrow('has gone')
})

test('the answer to a read waits for a removal', async () => {
  limitToolList()
  const remove = register(named('old'))
  register(named('look', { effect: 'read', execute: remove }))
  await expectTools('look', 'old')
  const host = await findTool('look')
  await execute(host)
  expect(await toolNames()).toEqual(['look'])
})

test("another origin's registration never reaches a private namesake", async () => {
  limitToolList()
  const host = spyOnHost()
  const remove = register(named('pay', { exposedTo: ['https://shop.example'] }))
  await expectTools('pay')
  expect(host.mock.calls[0][1].exposedTo).toEqual(['https://shop.example'])
  remove()
  register(named('pay'))
  await Promise.resolve()
  expect(await host.mock.calls[0][0].execute({})).toMatchObject({ code: 'unavailable' })
})

test('the fixed tools are exposed to no other origin', async () => {
  const warnings = expectLog('warn')
  limitToolList({ changes: 1, tools: 0 })
  const host = spyOnHost()
  register(named('pay', { exposedTo: ['https://shop.example'] }))
  await expectTools(...FIXED)
  expect(host.mock.calls.map(([, { exposedTo }]) => exposedTo)).toEqual(FIXED.map(() => undefined))
  expect(`${warnings.mock.calls}`).toContain('no tool is exposed')
})

test('of two calls, the stricter limit holds', async () => {
  limitToolList()
  register(many(6))
  await expect.poll(toolNames).toHaveLength(6)
  limitToolList({ tools: 5, changes: 100 })
  await expectTools(...FIXED)
})

test('a call after the first listing still takes effect', async () => {
  const warnings = expectLog('warn')
  register(named('edit'))
  await expectTools('edit')
  limitToolList({ changes: 0 })
  await expectTools(...FIXED)
  expect(await run('draft', 'edit')).toMatchObject({ result: 'edit' })
  expect(`${warnings.mock.calls}`).toContain('before the app mounts')
})

test.each([-1, NaN, '10', null])('a limit of %s is refused', (changes) => {
  expect(() => limitToolList({ changes })).toThrow('"changes" must be a number')
})

test("a server's declarative form uses two changes", async () => {
  const form = document.body.appendChild(document.createElement('form'))
  form.setAttribute('toolname', 'book')
  limitToolList({ changes: 3 })
  form.remove()
  register(named('a'))
  await expectTools('a')
  register(named('b'))
  await expectTools(...FIXED)
})

eachFormBinding((mount) => {
  test('a declarative form is an ordinary tool, which the browser never lists', async () => {
    limitToolList({ changes: 0 })
    register(named('other'))
    await expectTools(...FIXED)
    await published()
    let events = 0
    const count = () => events++
    document.modelContext.addEventListener('toolchange', count)
    onTestFinished(() => document.modelContext.removeEventListener('toolchange', count))

    const onSubmit = (values) => values
    mount({ declarative: true, autoSubmit: true, onSubmit }, '<input name="a"><button>Go</button>')
    await expect.poll(async () => (await call('list_page_tools')).tools).toHaveLength(2)
    expect(await run('draft', 'book', { a: 'x' })).toMatchObject({ result: { a: 'x' } })
    expect([control('a').value, theForm().hasAttribute('toolname')]).toEqual(['x', false])
    expect([await toolNames(), events]).toEqual([FIXED, 0])
  })
})
