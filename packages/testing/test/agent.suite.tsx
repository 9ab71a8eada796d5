import { createRegistry, ToolError } from '@toolmount/core'
import { getRegistry } from '@toolmount/core/binding'
import { createTestAgent, lintTools } from '@toolmount/testing'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { openShop, typeQuantity } from './shop/openShop.js'
import { expectedInScenario, runScenario } from './shop/scenario.js'
import { startAgent } from './startAgent.js'

afterEach(() => vi.useRealTimers())

function declare(options, registry = getRegistry()) {
  const tool = { description: 'A tool.', execute: vi.fn(() => 'done'), ...options }
  onTestFinished(registry.register(tool))
  return tool
}
const declareCommit = (options?, registry?) =>
  declare({ name: 'send_mail', effect: 'commit', confirm: () => 'Send?', ...options }, registry)
const namesOf = async (agent) => (await agent.list()).map(({ name }) => name)
const never = () => new Promise(() => {})

test('the shared scenario', async () => {
  const agent = startAgent()
  openShop()
  expect(await runScenario(agent, typeQuantity)).toEqual(expectedInScenario)
  expect(lintTools(await agent.list())).toEqual([])
})

test('input, results and the list are copies made through JSON', async () => {
  const agent = startAgent()
  const state = { at: new Date(0) }
  const tool = declare({ name: 'get_state', effect: 'read', execute: vi.fn(() => state) })
  const result = await agent.call('get_state', { at: new Date(0), gone: undefined })
  expect(tool.execute.mock.calls[0][0]).toStrictEqual({ at: '1970-01-01T00:00:00.000Z' })
  expect(result).toStrictEqual({ at: '1970-01-01T00:00:00.000Z' })
  expect((await agent.list())[0]).not.toHaveProperty('execute')
  await expect(agent.call('get_state', { big: 1n })).rejects.toThrow(/BigInt/)
})

test('a registry limits the list, but page context belongs to all', async () => {
  const registry = createRegistry()
  declare({ name: 'get_own' }, registry)
  openShop()
  expect(await namesOf(startAgent({ registry }))).toEqual(['get_own', 'get_page_context'])
  expect(await namesOf(startAgent())).toEqual(['get_own', ...expectedInScenario.names])
})

test('a missing tool fails with the names that exist, and waitFor gives it time', async () => {
  const agent = startAgent()
  await expect(agent.call('get_late')).rejects.toThrow('No tools are listed.')
  const waiting = agent.waitFor('get_late')
  await agent.list()
  declare({ name: 'get_late' })
  await waiting
  await expect(agent.waitFor('get_lat', { timeoutMs: 0 })).rejects.toThrow('are: get_late.')
})

test("the registry's confirmer is back once every agent has left, in any order", async () => {
  const confirm = vi.fn(() => true)
  const registry = createRegistry(Object.freeze({ confirm }))
  declareCommit({}, registry)
  const [first, second] = [createTestAgent({ registry }), createTestAgent({ registry })]
  first.dispose()
  const sending = second.call('send_mail')
  await second.decline()
  expect(await sending).toMatchObject({ code: 'declined' })
  second.dispose()
  expect(confirm).not.toHaveBeenCalled()
  await expect(second.list()).rejects.toThrow('disposed')
  expect(await startAgent().call('send_mail')).toBe('done')
})

test('a cancel withdraws the request, so that nothing is left to approve', async () => {
  const agent = startAgent()
  const { execute } = declareCommit()
  const controller = new AbortController()
  const sending = agent.call('send_mail', {}, { signal: controller.signal })
  await agent.confirmation()
  controller.abort()
  await expect(agent.approve()).rejects.toThrow(/already answered .*"cancelled"/)
  await sending
  expect(execute).not.toHaveBeenCalled()
})

test('a tool that removes itself is gone when it answers', async () => {
  const agent = startAgent()
  const remove = getRegistry().register({
    name: 'sign_out',
    description: 'Leave.',
    execute: () => remove(),
  })
  vi.useFakeTimers()
  await agent.call('sign_out')
  expect(await agent.list()).toEqual([])
})

test('the journal holds values, and never what was thrown', async () => {
  const agent = startAgent()
  const secret = Object.assign(new Error('No.'), { token: 'secret' })
  declare({ name: 'get_mail', execute: () => Promise.reject(secret) })
  await agent.call('get_mail', { id: 1 })
  const [event] = agent.journal().events
  expect(event).toMatchObject({ input: { id: 1 }, result: { code: 'failed', error: 'No.' } })
  expect(event).not.toHaveProperty('cause')
})

test("a call left pending by an earlier agent stays out of the next one's journal", async () => {
  declare({ name: 'load_mail', execute: never })
  const earlier = createTestAgent()
  const loading = earlier.call('load_mail')
  await earlier.list()
  earlier.dispose()
  const agent = startAgent()
  await loading
  expect(agent.journal().events).toEqual([])
})

test("an earlier agent's rate limit and unfinished commit do not reach the next", async () => {
  const execute = vi.fn(() => 'done').mockImplementationOnce(never)
  declareCommit({ execute, rateLimit: { calls: 1, perMs: 60_000 } })
  const earlier = createTestAgent()
  void earlier.call('send_mail')
  await earlier.approve()
  earlier.dispose()

  const agent = startAgent()
  const sending = agent.call('send_mail')
  await agent.approve()
  expect(await sending).toBe('done')
})

describe.each(['real', 'fake'])('confirmation() with %s timers', (timers) => {
  function setUp(options?, registry?) {
    if (timers === 'fake') vi.useFakeTimers()
    return { agent: startAgent(), ...declareCommit(options, registry) }
  }

  test('shows the answer of a call that never asked', async () => {
    const { agent } = setUp({ authorize: async () => 'Admins only.' })
    void agent.call('send_mail')
    await expect(agent.confirmation()).rejects.toThrow(/"send_mail".*forbidden.*Admins only/)
  })

  test('says that no call was made', async () => {
    await expect(setUp().agent.approve()).rejects.toThrow('Start `agent.call()` first')
  })

  test('may be asked for before the call', async () => {
    const { agent } = setUp()
    const request = agent.confirmation()
    void agent.call('send_mail')
    expect(await request).toMatchObject({ tool: 'send_mail', title: 'Send?' })
  })

  test('says when the request went to another registry', async () => {
    const { agent } = setUp({}, createRegistry({ confirm: never }))
    void agent.call('send_mail')
    await expect(agent.confirmation()).rejects.toThrow('createTestAgent({ registry })')
  })

  test('approve() returns with the handler started, and does not wait for its end', async () => {
    let finish
    const execute = vi.fn(() => new Promise((resolve) => (finish = resolve)))
    const { agent } = setUp({ authorize: async () => true, execute })
    const sending = agent.call('send_mail')
    await agent.approve()
    expect(execute).toHaveBeenCalledOnce()
    finish('done')
    expect(await sending).toBe('done')
  })

  test('approve() returns while the test holds verify open', async () => {
    let pass
    const verify = () => new Promise((resolve) => (pass = resolve))
    const { agent, execute } = setUp({ confirm: () => ({ title: 'Send?', verify }) })
    const sending = agent.call('send_mail')
    await agent.approve()
    expect(execute).not.toHaveBeenCalled()
    pass()
    expect(await sending).toBe('done')
  })
})

describe('fake timers', () => {
  test('rule time-outs and expiry', async () => {
    vi.useFakeTimers()
    const agent = startAgent()
    declare({ name: 'get_slow', effect: 'read', execute: never })
    declareCommit()
    const reading = agent.call('get_slow')
    await vi.advanceTimersByTimeAsync(30_000)
    expect(await reading).toMatchObject({ code: 'timeout' })

    const sending = agent.call('send_mail')
    await agent.confirmation()
    vi.advanceTimersByTime(300_000)
    expect(await sending).toMatchObject({ code: 'expired' })
  })

  test('do not stop `until`', async () => {
    vi.useFakeTimers()
    let looks = 0
    declare({ name: 'get_ready', execute: (_, { until }) => until(() => ++looks > 3 && 'ready') })
    expect(await startAgent().call('get_ready')).toBe('ready')
  })

  test("and Jest's jsdom, with no MessageChannel or TextEncoder, hang nothing", async () => {
    vi.stubGlobal('MessageChannel', undefined)
    vi.stubGlobal('TextEncoder', undefined)
    onTestFinished(() => void vi.unstubAllGlobals())
    vi.useFakeTimers()
    const agent = startAgent()
    declareCommit({ execute: () => Promise.reject(new ToolError('full', 'The box is full.')) })
    const sending = agent.call('send_mail', { text: 'é'.repeat(400_000) })
    await agent.approve()
    expect(await sending).toMatchObject({ code: 'full' })
    expect(await agent.call('send_mail', { text: 'é'.repeat(600_000) })).toMatchObject({
      code: 'invalid_input',
    })
  })
})
