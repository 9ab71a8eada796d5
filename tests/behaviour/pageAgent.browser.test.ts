import { createPageAgent, createRegistry } from '@toolmount/core'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { toolNames } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { context, kept, pageAgent, scope, shownText, text, tool } from '../support/tree.js'

const described = (name, options) => ({ name, description: 'A tool.', execute() {}, ...options })
const CALL_0 = { id: 'call_0' }
const namesOf = async (agent) => (await agent.list()).map(({ name }) => name)

function declare(name, options, registry = createRegistry()) {
  onTestFinished(registry.register(described(name, options)))
}

function connect(options) {
  const agent = createPageAgent(options)
  onTestFinished(agent.dispose)
  return agent
}

/** A commit whose confirmations the test answers. */
function payment(name) {
  const requests = []
  const confirm = (_, { signal }) => new Promise((answer) => requests.push({ answer, signal }))
  const execute = vi.fn(() => ({ paid: true }))
  declare(name, { effect: 'commit', confirm: () => 'Pay?', execute }, createRegistry({ confirm }))
  return { requests, execute, asked: () => expect.poll(() => requests.length).toBe(1) }
}

describe('list', () => {
  test('gives each tool with its effect, sorted, and as a copy', async () => {
    declare('read_it', { effect: 'read', inputSchema: z.object({ id: z.string() }) })
    payment('pay')
    const agent = connect()
    const tools = await agent.list()
    expect(tools).toMatchObject([
      { name: 'pay', description: 'A tool.', effect: 'commit' },
      { name: 'read_it', effect: 'read', inputSchema: { type: 'object', required: ['id'] } },
    ])
    tools[1].inputSchema.properties.id.type = 'number'
    expect((await agent.list())[1].inputSchema.properties.id.type).toBe('string')
  })

  test('gives distinct names that providers accept, and each reaches its own tool', async () => {
    const declared = ['a.b', 'a_b', 'a.b.c', 'a_b.c', `${'x'.repeat(127)}1`, `${'x'.repeat(127)}2`]
    declare(declared[0], { execute: () => declared[0] })
    const agent = connect()
    const [alone] = await namesOf(agent)
    for (const name of declared.slice(1)) declare(name, { execute: () => name })

    const aliases = await namesOf(agent)
    for (const alias of aliases) expect(alias).toMatch(/^[\w-]{1,64}$/)
    expect(aliases).toEqual(expect.arrayContaining([alone, 'a_b']))
    const callAll = (names) => Promise.all(names.map((name) => agent.call(name)))
    expect((await callAll(aliases)).sort()).toEqual(declared.toSorted())
    expect(await callAll(declared)).toEqual(declared)
  })

  test('lists a name once when it is also the alias of another tool', async () => {
    declare('a.b')
    const agent = connect()
    const [alias] = await namesOf(agent)
    declare(alias, { execute: () => 'declared' })
    expect(await namesOf(agent)).toEqual([alias])
    expect(await agent.call(alias)).toBe('declared')
  })

  test('puts limits that providers refuse into words, and still validates as declared', async () => {
    const inputSchema = z.object({
      size: z.enum(['', 'large']).describe('The size.'),
      count: z.int().gt(0).lt(10),
      weights: z.array(z.number().positive()),
      code: z.string().regex(/^(?!x)/),
      plain: z.string().regex(/[(?!]\(?=/),
      email: z.email({ pattern: /^(?!\.).+@.+$/ }),
    })
    declare('pack', { inputSchema: inputSchema.partial() })
    const agent = connect()
    expect((await agent.list())[0].inputSchema.properties).toEqual({
      size: { type: 'string', description: 'The size. One of: "", "large".' },
      count: { type: 'integer', minimum: 1, maximum: 9 },
      weights: {
        type: 'array',
        items: { type: 'number', minimum: 0, description: 'Greater than 0.' },
      },
      code: { type: 'string', description: 'Matches /^(?!x)/.' },
      plain: { type: 'string', pattern: expect.any(String) },
      email: { type: 'string', format: 'email' },
    })
    expect(await agent.call('pack', { size: '' })).toEqual({ ok: true })
    for (const input of [{ size: 'tiny' }, { weights: [0] }, { code: 'x' }]) {
      expect(await agent.call('pack', input)).toMatchObject({ code: 'invalid_input' })
    }
  })

  test('describes the items of every list, and still validates as declared', async () => {
    const pair = { type: 'array', prefixItems: [{ type: 'string' }], items: false }
    const nested = { anyOf: [{ type: ['array', 'null'] }, { type: 'string' }] }
    declare('lists', { inputSchema: { type: 'object', properties: { pair, nested } } })
    const agent = connect()
    const [{ inputSchema }] = await agent.list()
    expect(inputSchema.properties).toEqual({
      pair: { ...pair, items: {}, maxItems: 1 },
      nested: { anyOf: [{ type: ['array', 'null'], items: {} }, { type: 'string' }] },
    })
    expect(await agent.call('lists', { pair: ['a', 'b'] })).toMatchObject({ code: 'invalid_input' })
  })

  test('shows a parameter that providers refuse under an alias', async () => {
    declare('join', {
      inputSchema: z.object({ 'user[email]': z.string() }),
      execute: (sent) => sent,
    })
    const agent = connect()
    const [{ inputSchema }] = await agent.list()
    const [alias] = inputSchema.required
    expect(alias).toMatch(/^user_email_\w+$/)
    expect(Object.keys(inputSchema.properties)).toEqual([alias])
    expect(await agent.call('join', { [alias]: 'a@b.c' })).toEqual({ 'user[email]': 'a@b.c' })
  })

  test('keeps to its registry', async () => {
    const registry = createRegistry()
    declare('mine', {}, registry)
    declare('theirs')
    const agent = connect({ registry })
    expect(await namesOf(agent)).toEqual(['mine'])
    expect(await agent.call('theirs')).toMatchObject({ code: 'unavailable' })
  })
})

describe('call', () => {
  test('answers for a missing tool with the names that exist', async () => {
    declare('cart.add')
    const agent = connect()
    const answer = await agent.call('cart_remove')
    const tools = await namesOf(agent)
    expect(answer).toEqual({
      ok: false,
      code: 'unavailable',
      error: expect.stringContaining(tools[0]),
      tools,
    })
  })

  test('takes JSON text, and never rejects', async () => {
    declare('echo', {
      inputSchema: z.object({ n: z.number().optional() }),
      execute: (sent) => sent,
    })
    declare('broken', { execute: () => Promise.reject(new Error('No.')) })
    const agent = connect()
    expect(await agent.call('echo', '{"n":1}')).toEqual({ n: 1 })
    for (const none of ['', null, undefined]) expect(await agent.call('echo', none)).toEqual({})

    const cyclic = {}
    cyclic.self = cyclic
    const deep = `${'['.repeat(100_000)}${']'.repeat(100_000)}`
    for (const bad of ['{"n":', cyclic, deep, { n: 1n }, [1], () => {}, 'x'.repeat(2 ** 21)]) {
      expect(await agent.call('echo', bad, { id: 'a' })).toMatchObject({ code: 'invalid_input' })
    }
    expect(await agent.call('broken')).toMatchObject({ code: 'failed', error: 'No.' })
    expect(await agent.call(undefined)).toMatchObject({ code: 'unavailable' })
  })

  test('a repeat joins the open confirmation, and later gets the same answer', async () => {
    const { requests, execute, asked } = payment('shop.pay')
    const agent = connect()
    const [alias] = await namesOf(agent)
    const answers = [alias, 'shop.pay'].map((name) => agent.call(name, {}, { id: 'a' }))
    await asked()
    expect(execute).not.toHaveBeenCalled()
    requests[0].answer(true)
    expect(await Promise.all(answers)).toEqual([{ paid: true }, { paid: true }])
    expect(await agent.call(alias, '{}', { id: 'a' })).toEqual({ paid: true })
    expect([requests.length, execute.mock.calls.length]).toEqual([1, 1])
  })

  test('only the same id, name and input make a repeat', async () => {
    let runs = 0
    const inputSchema = z.looseObject({})
    for (const name of ['one', 'two']) declare(name, { inputSchema, execute: () => ++runs })
    const { call } = connect()
    expect(await call('one', { a: 1, b: 2 }, { id: 'a' })).toBe(1)
    expect(await call('one', { b: 2, a: 1 }, { id: 'a' })).toBe(1)
    expect(await call('one', { a: 1, b: 2 }, { id: 'b' })).toBe(2)
    expect(await call('two', { a: 1, b: 2 }, { id: 'a' })).toBe(3)
    expect(await call('one', { a: 1 }, { id: 'a' })).toBe(4)
    expect([await call('one'), await call('one')]).toEqual([5, 6])
  })

  test('a read runs again, whatever its id', async () => {
    let runs = 0
    declare('count', { effect: 'read', execute: () => ++runs })
    const { call } = connect()
    expect([await call('count', {}, CALL_0), await call('count', {}, CALL_0)]).toEqual([1, 2])
  })

  test('keeps the latest 1,000 answers @full', async () => {
    let runs = 0
    declare('count', { execute: () => ++runs })
    const { call } = connect()
    for (let n = 1; n <= 1001; n++) await call('count', {}, { id: `call_${n}` })
    expect(await call('count', {}, { id: 'call_2' })).toBe(2)
    expect(await call('count', {}, { id: 'call_1' })).toBe(1002)
  })

  test.each(['signal', 'dispose'])('%s closes the confirmation, and runs nothing', async (way) => {
    const { requests, execute, asked } = payment('pay')
    const agent = connect()
    const controller = new AbortController()
    const answer = agent.call('pay', {}, { signal: controller.signal })
    await asked()
    if (way === 'signal') controller.abort()
    else agent.dispose()
    expect(await answer).toMatchObject({ code: 'cancelled' })
    expect(requests[0].signal.aborted).toBe(true)
    expect(execute).not.toHaveBeenCalled()
  })
})

eachBinding((mount) => {
  test('a call answers with the page rendered and its tools listed, as one change', async () => {
    const probe = {}
    const app = mount(({ open }) => [
      pageAgent(undefined, probe),
      tool(described('open', { execute: () => app.update({ open: true }) })),
      open && tool(described('reply')),
      open && tool(described('close')),
      text(open ? 'open' : 'shut'),
    ])
    const agent = probe.current
    expect(await namesOf(agent)).toEqual(['open'])
    const listener = vi.fn()
    const unsubscribe = agent.subscribe(listener)

    expect(await agent.call('open')).toEqual({ ok: true })
    expect(shownText()).toBe('open')
    expect(await namesOf(agent)).toEqual(['close', 'open', 'reply'])
    await app.set({ other: 1 })
    await agent.list()
    expect(listener).toHaveBeenCalledOnce()
    expect(probe.current).toBe(agent)

    unsubscribe()
    await app.set({ open: false })
    expect(await namesOf(agent)).toEqual(['open'])
    expect(listener).toHaveBeenCalledOnce()
  })

  test('ends with its component', async () => {
    const { execute, asked } = payment('pay')
    const probe = {}
    const app = mount(() => [pageAgent({}, probe)])
    const answer = probe.current.call('pay')
    await asked()
    app.unmount()
    expect(await answer).toMatchObject({ code: 'cancelled' })
    expect(await probe.current.call('pay')).toMatchObject({ code: 'unavailable' })
    expect(await probe.current.list()).toEqual([])
    expect(execute).not.toHaveBeenCalled()
  })

  test('a tool with the `debugging` hint is left out, and stays for the browser', async () => {
    const [probe, execute] = [{}, vi.fn()]
    const dump = described('dump', { annotations: { debugging: true }, execute })
    mount(() => [pageAgent({}, probe), tool(dump), tool(described('other'))])
    expect(await namesOf(probe.current)).toEqual(['other'])
    expect(await probe.current.call('dump')).toMatchObject({
      code: 'unavailable',
      tools: ['other'],
    })
    expect(execute).not.toHaveBeenCalled()
    await expect.poll(toolNames).toEqual(['dump', 'other'])
  })

  test.each([
    ['route parameter', { route: '/t/:id' }, { location: '/t/2' }],
    ['path', {}, { location: '/t/2' }],
    ['`resetKey`', {}, { record: 2 }],
    ['account', {}, { account: 'bob' }],
  ])('an id is not replayed after a change of %s', async (_, options, change) => {
    let runs = 0
    const probe = {}
    const app = mount(
      ({ account, record }) => [
        pageAgent({}, probe),
        context({ name: 'page', description: 'The page.', value: record }),
        scope({ resetKey: account }, [
          tool(described('count', { ...options, resetKey: record, execute: () => ++runs })),
        ]),
      ],
      { state: { location: '/t/1' }, provider: ({ location }) => ({ location }) },
    )
    const count = () => probe.current.call('count', {}, CALL_0)
    expect([await count(), await count()]).toEqual([1, 1])
    await app.set(change)
    await probe.current.call('get_page_context')
    expect([await count(), await count()]).toEqual([2, 2])
  })

  test('a call that took its tool off the list is replayed, but to no other account', async () => {
    const probe = {}
    const execute = () => (app.update({ enabled: false }), 'closed')
    const app = mount(({ enabled = true, account }) => [
      pageAgent({}, probe),
      scope({ resetKey: account }, [tool(described('close', { enabled, execute }))]),
    ])
    const close = () => probe.current.call('close', {}, CALL_0)
    expect([await close(), await close()]).toEqual(['closed', 'closed'])
    await app.set({ account: 'bob' })
    expect(await close()).toMatchObject({ code: 'unavailable' })
  })

  test('remembers its answers through being hidden', async () => {
    let runs = 0
    declare('count', { execute: () => ++runs })
    const probe = {}
    const app = mount(({ shown = true }) => [kept(shown, [pageAgent({}, probe)])])
    expect(await probe.current.call('count', {}, { id: 'a' })).toBe(1)
    await app.set({ shown: false })
    await expect.poll(probe.current.list).toEqual([])
    await app.set({ shown: true })
    await expect.poll(() => namesOf(probe.current)).toEqual(['count'])
    expect(await probe.current.call('count', {}, { id: 'a' })).toBe(1)
  })

  test('follows a change of registry', async () => {
    const [first, second] = [createRegistry(), createRegistry()]
    declare('first', {}, first)
    declare('second', {}, second)
    const probe = {}
    const app = mount(({ registry = first }) => [pageAgent({ registry }, probe)])
    expect(await namesOf(probe.current)).toEqual(['first'])
    await app.set({ registry: second })
    expect(await namesOf(probe.current)).toEqual(['second'])
  })
})
