import { fireEvent, screen } from '@testing-library/react'
import { createRegistry } from '@toolmount/core'
import { createTestAgent, replay, ReplayError } from '@toolmount/testing'
import { expect, onTestFinished, test, vi } from 'vitest'
import { openShop, typeQuantity } from './shop/openShop.js'
import { runScenario } from './shop/scenario.js'
import { startAgent } from './startAgent.js'

/** Records `run` on one shop, and opens a new one for the replay. */
async function record(run, shop?) {
  openShop()
  const agent = createTestAgent()
  await run(agent)
  agent.dispose()
  openShop(shop)
  return agent.journal()
}

const scenario = (agent) => runScenario(agent, typeQuantity)
const asRecorded = { approve: true, onPersonEdit: () => typeQuantity('3') }
const prepare = async (agent) => ({
  draftId: (await agent.call('prepare_order', { quantity: 2 })).draftId,
})
async function order(agent) {
  const placing = agent.call('place_order', await prepare(agent))
  await agent.approve()
  await placing
}
const sold = () => screen.getByRole('status').textContent
const differenceOf = (replaying) =>
  replaying.then(
    () => expect.unreachable('The replay found no difference.'),
    (error) => error,
  )

/** A registry whose tools answer as given, and a journal that recorded `calls` of them. */
function scripted(handlers, calls) {
  const registry = createRegistry()
  for (const [name, execute] of Object.entries(handlers)) {
    onTestFinished(registry.register({ name, description: 'A tool.', effect: 'read', execute }))
  }
  const events = calls.map((call) => ({ type: 'call', outcome: 'ok', input: {}, ...call }))
  return { version: 1, events }
}

test('the journal alone is enough, as an object or as text, and draft ids are mapped', async () => {
  const journal = await record(async (agent) => {
    const placing = agent.call('place_order', await prepare(agent))
    await agent.decline()
    await placing
  })
  expect(await replay(journal)).toEqual({ calls: 2 })
  openShop()
  expect(await replay(JSON.stringify(journal))).toEqual({ calls: 2 })
})

test("it approves what the person approved, and redoes the person's edit", async () => {
  await replay(await record(scenario), asRecorded)
  expect(sold()).toBe('3 sold')
})

test('a changed handler is reported at its call', async () => {
  const error = await differenceOf(replay(await record(scenario, { price: 5 }), asRecorded))
  expect(error).toBeInstanceOf(ReplayError)
  expect(error).toMatchObject({
    index: 5,
    tool: 'place_order',
    path: 'lines.0.total',
    expected: 12,
    actual: 15,
  })
  expect(error.message).toContain(
    'Call 5 ("place_order") differs from the journal at lines.0.total: expected 12, but got 15.',
  )
})

test('it approves nothing unless told, even where the registry would', async () => {
  const confirm = vi.fn(() => true)
  const journal = await record(order, { registry: createRegistry({ confirm }) })
  await expect(replay(journal)).rejects.toThrow('To approve, pass `approve: true`.')
  expect(confirm).not.toHaveBeenCalled()
  expect(sold()).toBe('0 sold')
})

test('a function decides each confirmation, on an agent that the test keeps', async () => {
  const journal = await record(order)
  const agent = startAgent()
  const approve = vi.fn(() => true)
  await replay(journal, { agent, approve })
  expect(approve.mock.calls).toMatchObject([[{ details: { Mugs: '2' } }, { index: 1 }]])
  expect(await agent.call('get_page_context')).toMatchObject({ sales: { value: { sold: 2 } } })
})

test('an edit that is not redone is named as a likely cause', async () => {
  const journal = await record(scenario)
  await expect(replay(journal, { approve: true })).rejects.toThrow(/expected 3.*onPersonEdit/s)
})

test('an edit made while the request was open is redone at that moment', async () => {
  const journal = await record(async (agent) => {
    const placing = agent.call('place_order', await prepare(agent))
    await agent.confirmation()
    await typeQuantity('3')
    await agent.approve()
    expect(await placing).toMatchObject({ code: 'stale' })
  })
  await replay(journal, asRecorded)
  expect(sold()).toBe('0 sold')
})

test("the person's own commit is skipped, and beforeCall can redo it", async () => {
  async function buy() {
    fireEvent.click(screen.getByText('Buy'))
    await screen.findByText('2 sold')
  }
  const journal = await record(async (agent) => {
    await prepare(agent)
    await buy()
    await agent.call('get_page_context')
  })
  expect(await differenceOf(replay(journal, { approve: true }))).toMatchObject({
    index: 1,
    path: 'sales.value.sold',
    actual: 0,
  })
  openShop()
  expect(await replay(journal, { beforeCall: ({ index }) => index === 1 && buy() })).toEqual({
    calls: 2,
  })
})

test('calls that met a busy page or were cancelled are skipped', async () => {
  const journal = await record(async (agent) => {
    const input = await prepare(agent)
    const controller = new AbortController()
    const placing = agent.call('place_order', input, { signal: controller.signal })
    await agent.confirmation()
    expect(await agent.call('place_order', input)).toMatchObject({ code: 'busy' })
    controller.abort()
    await placing
  })
  expect(await replay(journal, { approve: true })).toEqual({ calls: 1 })
  expect(sold()).toBe('0 sold')
})

test('ignored fields may differ, and later calls get their new values', async () => {
  const journal = scripted(
    { list_rows: () => ({ at: 9, rows: [{ id: 'new' }] }), get_row: ({ id }) => id === 'new' },
    [
      { tool: 'list_rows', result: { at: 1, rows: [{ id: 'old' }] } },
      { tool: 'get_row', input: { id: 'old' }, result: true },
    ],
  )
  expect(await differenceOf(replay(journal, { ignore: ['at'] }))).toMatchObject({
    path: 'rows.0.id',
  })
  expect(await replay(journal, { ignore: ['at', 'rows.*.id'] })).toEqual({ calls: 2 })
})

test.each([
  [{ a: 1 }, { a: 1, b: 2 }, 'b'],
  [{ a: [1, 2] }, { a: [1] }, 'a.1'],
  [{ a: null }, {}, 'a'],
  [{ constructor: 1 }, {}, 'constructor'],
  [{ draftId: 'draft-1' }, {}, 'draftId'],
  [[], {}, ''],
  ['1', 1, ''],
])('%j and %j differ at "%s"', async (result, now, path) => {
  const journal = scripted({ get_value: () => now }, [{ tool: 'get_value', result }])
  expect(await differenceOf(replay(journal))).toMatchObject({ index: 0, path })
})

test('a tool that has gone is a difference at its call', async () => {
  const journal = scripted({ get_new: () => 1 }, [{ tool: 'get_old', result: 1 }])
  await expect(replay(journal)).rejects.toThrow(/Call 0 \("get_old"\).*The tools are: get_new/)
})

test('a result that was not kept is compared by outcome; arguments cannot be missed', async () => {
  const execute = vi.fn(() => 'large')
  const kept = { tool: 'get_large', omitted: ['result'] }
  const journal = scripted({ get_large: execute }, [kept, { ...kept, outcome: 'failed' }])
  expect(await differenceOf(replay(journal))).toMatchObject({ index: 1, actual: 'ok' })

  execute.mockClear()
  journal.events[1].omitted = ['input', 'result']
  await expect(replay(journal)).rejects.toThrow('did not keep the arguments of call 1')
  expect(execute).not.toHaveBeenCalled()
})

test('a journal that is damaged, newer or empty cannot pass', async () => {
  await expect(replay('{"version":1,"ev')).rejects.toThrow('not valid JSON')
  await expect(replay({ version: 2 })).rejects.toThrow('Update Toolmount')
  await expect(replay({ version: 1, events: [] })).rejects.toThrow('no call')
})
