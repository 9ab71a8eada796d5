import { createRegistry, limitToolList, ToolError } from '@toolmount/core'
import fc from 'fast-check'
import { beforeEach, expect, test, vi } from 'vitest'
import * as z from 'zod'
import { gated } from '../commit/support.js'
import { call, execute, expectTools, listTools, waitForTool } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { scope, tool } from '../support/tree.js'
import { endLimitAfterEach, FIXED, named, register, run } from './support.js'

beforeEach(() => limitToolList({ changes: 0 }))
endLimitAfterEach()

const list = (query?) => call('list_page_tools', { query })
const namesOf = (tools) => tools.map(({ name }) => name)
const commit = { effect: 'commit', confirm: () => 'Sure?' }

test('each runner has the hints of its effect, and marks its answers as untrusted', async () => {
  register(named('edit'))
  await expectTools(...FIXED)
  const hints = (await listTools()).map(({ name, annotations }) => [
    name,
    Object.keys(annotations)
      .filter((hint) => annotations[hint])
      .sort(),
  ])
  expect(Object.fromEntries(hints)).toEqual({
    list_page_tools: ['readOnlyHint'],
    run_read_tool: ['readOnlyHint', 'untrustedContentHint'],
    run_draft_tool: ['untrustedContentHint'],
    run_commit_tool: ['consequentialHint', 'untrustedContentHint'],
  })
})

test('the list has each live tool, and the effect of one that names none', async () => {
  register([
    named('a', { inputSchema: z.object({ id: z.number() }) }),
    named('b', { annotations: { readOnlyHint: true } }),
    named('c', commit),
    named('d', { enabled: false }),
  ])
  const inputSchema = expect.objectContaining({ type: 'object' })
  const { path, tools } = await list()
  expect({ path, tools }).toEqual({
    path: location.pathname,
    tools: [
      { name: 'a', description: 'Acts.', effect: 'draft', inputSchema },
      { name: 'b', description: 'Acts.', effect: 'read', inputSchema },
      { name: 'c', description: 'Acts.', effect: 'commit', inputSchema },
    ],
  })
  expect(tools[0].inputSchema.required).toEqual(['id'])
})

test('a query puts the best match first', async () => {
  register([
    named('add_note', { description: 'Adds a note to a refund.' }),
    named('close_ticket'),
    named('refund'),
    named('refund_order'),
  ])
  const order = async (query) => namesOf((await list(query)).tools)
  expect(await order('Refund an order')).toEqual([
    'refund_order',
    'refund',
    'add_note',
    'close_ticket',
  ])
  expect((await order('refund')).slice(0, 2)).toEqual(['refund', 'refund_order'])
  expect(await order(null)).toEqual(['add_note', 'close_ticket', 'refund', 'refund_order'])
})

test('of 2,000 tools some are described, some named and the rest counted', async () => {
  register(Array.from({ length: 2000 }, (_, id) => named(`get_report_${id}`, { effect: 'read' })))
  const first = await run('read', 'get_report_7')
  const listed = await list()
  for (const answer of [first, listed]) {
    const { added, tools = added, more, omitted } = answer
    expect(JSON.stringify(answer).length).toBeLessThanOrEqual(20_000)
    expect(Math.min(tools.length, more.length, omitted)).toBeGreaterThan(50)
    expect(tools.length + more.length + omitted).toBe(2000)
  }
  expect((await list('report 1987')).tools[0].name).toBe('get_report_1987')
  expect(await run('read', 'get_report_1987')).toEqual({ result: 'get_report_1987' })
})

test('a query finds a tool that is longer than a whole answer', async () => {
  register([named('a'), named('huge', { description: 'Long. '.repeat(4000) })])
  expect(await list()).toMatchObject({ tools: [{ name: 'a' }], more: ['huge'] })
  expect((await list('huge')).tools[0].description).toHaveLength(24_000)
})

test('an answer tells of each tool that came, changed or went, once', async () => {
  register(named('look', { effect: 'read' }))
  let remove = register(named('edit'))
  const look = () => run('read', 'look')
  await list()
  expect(await look()).toEqual({ result: 'look' })

  remove()
  expect(await look()).toEqual({ result: 'look', removed: ['edit'] })
  remove = register(named('edit'))
  expect(await look()).toEqual({ result: 'look', added: [{ name: 'edit' }] })

  remove()
  register(named('edit', { inputSchema: z.object({ to: z.string() }) }))
  expect(await look()).toMatchObject({
    added: [{ name: 'edit', effect: 'draft', inputSchema: { required: ['to'] } }],
  })
  expect(await look()).toEqual({ result: 'look' })
})

test('a failure comes as it is, with the news', async () => {
  register(
    named('fail', {
      execute() {
        register(named('help'))
        throw new ToolError('sold_out', 'None left.', { retryAfterMs: 5 })
      },
    }),
  )
  await list()
  expect(await run('draft', 'fail')).toEqual({
    ...{ ok: false, code: 'sold_out', error: 'None left.', retryAfterMs: 5 },
    added: [expect.objectContaining({ name: 'help', description: 'Acts.' })],
  })
})

test('the tool that an answer names as next is described, among 2,000', async () => {
  register(Array.from({ length: 2000 }, (_, id) => named(`get_report_${id}`, { effect: 'read' })))
  register([named('start', { execute: () => ({ next: 'wrap_up' }) }), named('wrap_up')])
  expect(JSON.stringify(await list())).not.toContain('wrap_up')
  expect((await run('draft', 'start')).added).toMatchObject([{ name: 'wrap_up', effect: 'draft' }])
  expect(await run('draft', 'start')).toEqual({ result: { next: 'wrap_up' } })
})

test('news that a cancelled call did not deliver comes with the next', async () => {
  const slow = gated()
  const onEvent = vi.fn()
  register(named('slow', { effect: 'read', execute: slow }), createRegistry({ onEvent }))
  await list()
  const controller = new AbortController()
  const result = run('read', 'slow', {}, { signal: controller.signal }).catch(() => {})
  await slow.next()
  register(named('next'))
  controller.abort()
  await result
  await expect.poll(() => onEvent.mock.lastCall[0].outcome).toBe('cancelled')
  expect(namesOf((await run('draft', 'next')).added)).toEqual(['next'])
})

test('input as models send it works, or is refused by its cause', async () => {
  const echo = vi.fn((input) => input)
  register(named('echo', { inputSchema: z.object({ n: z.number().optional() }), execute: echo }))
  const send = (args) => call('run_draft_tool', args)
  expect((await send({ name: 'echo', input: '{"n":"5"}' })).result).toEqual({ n: 5 })
  expect((await send({ name: 'echo', input: null })).result).toEqual({})
  echo.mockClear()
  for (const [args, cause] of [
    [{ name: 'echo', n: 5 }, 'Unknown key "n"'],
    [{ name: 'echo', arguments: { n: 5 } }, 'arguments in `input`'],
    [{ input: {} }, 'name of a tool'],
    [{ name: 'echo', input: [5] }, 'object'],
  ]) {
    const error = expect.stringContaining(cause)
    expect(await send(args)).toMatchObject({ code: 'invalid_input', error })
  }
  for (const name of ['run_commit_tool', '__proto__', 'x'.repeat(100_000)]) {
    const { code, error } = await send({ name })
    expect([code, error.length < 300]).toEqual(['unavailable', true])
  }
  expect(await list(5)).toMatchObject({ code: 'invalid_input' })
  expect(echo).not.toHaveBeenCalled()
})

eachBinding((mount) => {
  test("the path is the router's", async () => {
    mount(() => [tool(named('edit'))], { provider: () => ({ location: '/orders/2' }) })
    expect((await list()).path).toBe('/orders/2')
  })

  test('a draft that waited for the router does not go on with a commit of its name', async () => {
    const started = vi.fn()
    const registry = createRegistry({ confirm: () => true })
    const app = mount(
      ({ effect }) => [tool(named('act', { ...commit, effect, execute: started }), effect)],
      {
        state: { effect: 'draft', pending: true },
        provider: ({ pending }) => ({ registry, pending }),
      },
    )
    const result = execute(await waitForTool('run_draft_tool'), { name: 'act' })
    await list()
    await app.set({ effect: 'commit', pending: false })
    expect(await result).toMatchObject({ code: 'cancelled' })
    expect(started).not.toHaveBeenCalled()
  })

  test('no runner starts a tool of a stronger effect, or one that is not live', async () => {
    const EFFECTS = ['read', 'draft', 'commit']
    const kinds = {
      read: [0, { effect: 'read' }],
      hinted: [0, { annotations: { readOnlyHint: true } }],
      draft: [1, { effect: 'draft' }],
      plain: [1, {}],
      falselyHinted: [1, { effect: 'draft', annotations: { readOnlyHint: true } }],
      commit: [2, commit],
    }
    const places = {
      live: (options) => tool(options),
      disabled: (options) => tool({ ...options, enabled: false }),
      elsewhere: (options) => tool({ ...options, route: '/elsewhere' }),
      hidden: (options) => tool({ ...options, element: null }),
      closed: (options) => scope({ enabled: false }, [tool(options)], options.name),
      unmounted: () => false,
    }
    const names = ['a', 'b']
    const slot = fc.record({
      kind: fc.constantFrom(...Object.keys(kinds)),
      place: fc.oneof(fc.constant('live'), fc.constantFrom(...Object.keys(places))),
    })
    const step = fc.record({
      slots: fc.record({ a: slot, b: slot }),
      name: fc.constantFrom(...names),
      runner: fc.nat(2),
    })
    const started = []
    const registry = createRegistry({ confirm: () => true })
    const app = mount(
      ({ slots }) =>
        Object.entries(slots).map(([name, { kind, place }]) =>
          places[place](named(name, { ...kinds[kind][1], execute: () => void started.push(name) })),
        ),
      { state: { slots: { a: { kind: 'read', place: 'live' } } }, provider: () => ({ registry }) },
    )
    const codes = new Set()
    for (const { slots, name, runner } of fc.sample(step, { seed: 23, numRuns: 120 })) {
      const handle = await waitForTool(`run_${EFFECTS[runner]}_tool`)
      await app.set({ slots })
      const { code = 'ok' } = await execute(handle, { name })
      const { kind, place } = slots[name]
      const allowed = kinds[kind][0] <= runner ? 'ok' : 'invalid_input'
      const expected = place === 'live' ? allowed : 'unavailable'
      expect([code, started.splice(0)], `${kind}, ${place}, ${handle.name}`).toEqual([
        expected,
        expected === 'ok' ? [name] : [],
      ])
      codes.add(code)
    }
    expect(codes.size).toBe(3)
  })
})
