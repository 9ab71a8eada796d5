import { afterEach, expect, test, vi } from 'vitest'
import { createClient } from '../src/createClient.js'
import { openDesk, refund } from './openDesk.js'

class Failure extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message)
  }
}

const request = createClient('desk', Failure)
const sendRefund = (options = {}) =>
  request('/orders/1001/refunds', { body: refund, idempotencyKey: 'key', ...options })

afterEach(() => vi.unstubAllGlobals())

test('a page can tell a replay from new work, and ask what became of its own key', async () => {
  const desk = await openDesk()
  vi.stubGlobal('fetch', desk.user.fetch)
  expect(await request('/commits/key')).toEqual({ saved: false })

  const { replayed, ...result } = await sendRefund()
  expect(replayed).toBe(false)
  expect(await sendRefund()).toEqual({ ...result, replayed: true })
  expect(await request('/commits/key')).toEqual({ saved: true, result })
  expect(await desk.refunds()).toHaveLength(1)

  const colleague = await desk.signIn('sam')
  expect((await colleague.get('/commits/key')).body).toEqual({ saved: false })
})

const stall = (_, { signal }) =>
  new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)))

test.each([
  ['no reply', () => Promise.reject(new TypeError('Failed to fetch')), 'network'],
  ['a stall', stall, 'network'],
  ['a proxy’s page', async () => new Response('<h1>Bad gateway', { status: 502 }), 'network'],
  ['a 500', async () => Response.json({}, { status: 500 }), 'server_error'],
])('after %s a commit may have happened, and a read has failed', async (_, fetch, code) => {
  vi.stubGlobal('fetch', fetch)
  const options = { timeoutMs: 5, signal: new AbortController().signal }
  await expect(sendRefund(options)).rejects.toMatchObject({ code: 'outcome_unknown' })
  await expect(request('/tickets', { timeoutMs: 5 })).rejects.toMatchObject({ code })
})
