import { createRegistry, ToolError } from '@toolmount/core'
import { expect, test, vi } from 'vitest'
import { call, expectLog, expectTools, spyOnHost, waitForTool } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { context, kept, scope } from '../support/tree.js'

const section = (name, value, options, key) =>
  context({ name, description: `The ${name}.`, value, ...options }, key)
const read = (input) => call('get_page_context', input)

eachBinding((mount) => {
  test('all live contexts share one untrusted read tool', async () => {
    const warn = vi.spyOn(console, 'warn')
    const app = mount(({ off }) => [
      section('user', 'Ann', { enabled: !off }),
      section('ticket', () => 7, { enabled: !off }),
      section('elsewhere', 1, { route: '/elsewhere' }),
    ])
    expect((await waitForTool('get_page_context')).annotations).toMatchObject({
      readOnlyHint: true,
      untrustedContentHint: true,
    })
    const ticket = { description: 'The ticket.', value: 7 }
    expect(await read()).toEqual({ user: { description: 'The user.', value: 'Ann' }, ticket })
    expect(await read({ name: 'ticket' })).toEqual({ ticket })
    expect(await read({ name: 'order' })).toMatchObject({
      code: 'invalid_input',
      error: expect.stringContaining('user, ticket'),
    })
    expect(await read({ name: null })).toHaveProperty('user')
    expect((await read({ name: 7 })).issues).toMatchObject([{ path: 'name' }])
    expect(warn).not.toHaveBeenCalled()
    await app.set({ off: true })
    await expectTools()
  })

  test('1,000 changes of a value, and sections that come and go, tell the host nothing', async () => {
    const host = spyOnHost()
    const app = mount(({ n }) => [
      section('count', n),
      n % 2 && scope({ exposedTo: ['https://a.example'] }, [section('odd', true)]),
    ])
    await waitForTool('get_page_context')
    for (let n = 1; n <= 1000; n++) await app.set({ n })
    expect(await read()).toEqual({ count: { description: 'The count.', value: 1000 } })
    expect(host).toHaveBeenCalledOnce()
  })

  test('a bad value spoils only its own section', async () => {
    const cycle = {}
    cycle.self = cycle
    const bad = {
      throws: () => JSON.parse('{'),
      rejects: () => Promise.reject('no'),
      big: 1n,
      cycle,
    }
    mount(() => [section('good', 1), ...Object.entries(bad).map((entry) => section(...entry))])
    const { good, ...rest } = await read()
    expect(good.value).toBe(1)
    for (const name of Object.keys(bad)) {
      expect(rest[name]).toEqual({ description: `The ${name}.`, error: expect.any(String) })
    }
  })

  test("a section's error is worded as a tool's is", async () => {
    expectLog('error')
    const registry = createRegistry({ formatError: () => JSON.parse('{') })
    const sections = [
      section('good', 1),
      section('refused', () => Promise.reject(new ToolError('forbidden', 'Sign in first.'))),
      section('broken', () => Promise.reject(new Error('secret'))),
    ]
    mount(() => sections, { provider: () => ({ registry }) })
    expect(await read()).toMatchObject({
      good: { value: 1 },
      refused: { error: 'Sign in first.' },
      broken: { error: 'The tool failed.' },
    })
  })

  test('a hidden page hides its context, and brings it back', async () => {
    const app = mount(({ id }) => [1, 2].map((n) => kept(n === id, [section(`t${n}`, n)], n)), {
      state: { id: 1 },
    })
    for (const id of [1, 2, 1]) {
      await app.set({ id })
      expect(Object.keys(await read())).toEqual([`t${id}`])
    }
  })

  test('of two sections with one name, the deeper is shown', async () => {
    mount(() => [scope({}, [section('item', 'deep')]), section('item', 'shallow')])
    expect((await read()).item.value).toBe('deep')
  })
})
