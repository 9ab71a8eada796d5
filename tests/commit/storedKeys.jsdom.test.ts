import { createRegistry, ToolError } from '@toolmount/core'
import { createTestAgent } from '@toolmount/testing'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { expectLog } from '../support/agent.js'

const ITEM = 'toolmount:attempts'
const HOUR = 3_600_000
const version1 = readFileSync(join(import.meta.dirname, 'fixtures/stored-keys-v1.json'), 'utf8')
const [written] = JSON.parse(version1).attempts

const lost = () => Promise.reject(new Error('The reply was lost.'))

afterEach(() => {
  sessionStorage.clear()
  vi.useRealTimers()
})

/** One page load with one approved refund. Disposing of the agent forgets all that is in memory. */
async function visit(handler, { options = { storage: sessionStorage }, amount = 12.5 } = {}) {
  history.replaceState(null, '', '/orders/7')
  const registry = createRegistry(options)
  const agent = createTestAgent({ registry })
  const execute = vi.fn(handler)
  const remove = registry.register({
    name: 'refund',
    description: 'Refunds.',
    effect: 'commit',
    route: '/orders/:id',
    resetKey: 'maya',
    confirm: ({ amount }) => ({ title: 'Refund', details: { To: 'Hannah', Amount: amount } }),
    execute,
  })
  const answer = agent.call('refund', { amount, reason: 'Broken zip' })
  const { retry } = await agent.confirmation()
  await agent.approve()
  const result = await answer
  remove()
  agent.dispose()
  return { result, retry, key: execute.mock.calls[0][1].idempotencyKey }
}

const setTime = (time) => vi.useFakeTimers({ toFake: ['Date'], now: time })

test('a key outlasts a reload until a success, and no value is stored', async () => {
  const { key } = await visit(lost)
  expect(sessionStorage.getItem(ITEM)).not.toMatch(/Broken|Hannah|12\.5|maya|refund/i)
  expect((await visit(() => {}, { amount: 13 })).key).not.toBe(key)
  expect(await visit(() => {})).toMatchObject({ key, retry: true })
  expect(sessionStorage).toHaveLength(0)
  expect((await visit(() => {})).key).not.toBe(key)
})

test('the key is stored, as unresolved, before the handler starts', async () => {
  const { result, key } = await visit(() => JSON.parse(sessionStorage.getItem(ITEM)))
  expect(result.attempts).toMatchObject([{ key, unresolved: true }])
})

test("after the app's own refusal the key stays, and nothing is in doubt", async () => {
  const { key } = await visit(() => Promise.reject(new ToolError('full', 'Full.')))
  expect(await visit(() => {})).toMatchObject({ key, retry: undefined })
})

test.each([
  [23, true],
  [25, false],
])('%i hours after version 1 was written, its key is used: %s', async (hours, used) => {
  setTime(written.at + hours * HOUR)
  sessionStorage.setItem(ITEM, version1)
  const { key, retry } = await visit(() => {})
  expect([key === written.key, !!retry]).toEqual([used, used])
})

test('with no setting, a key of version 1 names its retry, and the test agent clears the store', async () => {
  setTime(written.at + HOUR)
  sessionStorage.setItem(ITEM, version1)
  expect(await visit(lost, { options: {} })).toMatchObject({ key: written.key, retry: true })
  expect(sessionStorage).toHaveLength(0)
})

test.each([
  ['cut short', version1.slice(0, 80)],
  ['null', 'null'],
  ['a list that is none', '{"version":1,"attempts":{}}'],
  ['an entry that is none', '{"version":1,"attempts":[null,7]}'],
  ['an entry with no key', JSON.stringify({ version: 1, attempts: [{ ...written, key: 7 }] })],
])('a store that is damaged (%s) is ignored, and works again', async (_, text) => {
  setTime(written.at)
  sessionStorage.setItem(ITEM, text)
  const { key, retry } = await visit(lost)
  expect([key === written.key, retry]).toEqual([false, undefined])
  expect((await visit(() => {})).key).toBe(key)
})

test('a newer store is neither read nor overwritten', async () => {
  setTime(written.at)
  const newer = JSON.stringify({ version: 2, attempts: [written] })
  sessionStorage.setItem(ITEM, newer)
  expect((await visit(lost)).key).not.toBe(written.key)
  expect(sessionStorage.getItem(ITEM)).toBe(newer)
})

test.each(['getItem', 'setItem', 'removeItem'])(
  'a %s that throws harms no call',
  async (method) => {
    expectLog('warn')
    vi.spyOn(Storage.prototype, method).mockImplementation(() => {
      throw new DOMException('Blocked', 'SecurityError')
    })
    expect((await visit(() => 'sent')).result).toBe('sent')
  },
)
