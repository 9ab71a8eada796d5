import { expect, test, vi } from 'vitest'
import * as z from 'zod'
import { call } from '../support/agent.js'
import { scope } from '../support/tree.js'
import { eachShop, failure, gated, refundTool } from './support.js'

eachShop((open) => {
  function openRefunds(options) {
    const execute = gated()
    const app = open(({ account = 'a', mount, order }) => [
      scope({ resetKey: account }, [
        { ...refundTool({ order }, { execute, ...options }), key: mount },
      ]),
    ])
    const calls = () => app.events.filter(({ type }) => type === 'call')

    /** Calls and approves. */
    async function start(input = { amount: 5 }) {
      const controller = new AbortController()
      const result = call('refund', input, { signal: controller.signal })
      await app.answer(true)
      const run = await execute.next()
      async function cancel() {
        controller.abort()
        await expect(result).rejects.toThrow()
        const isOwn = ({ callId }) => callId === run.callId
        return (await vi.waitUntil(() => calls().find(isOwn), { timeout: 10_000 })).outcome
      }
      return { ...run, result, cancel }
    }

    async function keyOfFailure(input) {
      const run = await start(input)
      run.reject(new Error('The connection was lost.'))
      expect(await run.result).toMatchObject(failure('outcome_unknown'))
      return run.idempotencyKey
    }

    /** The agent learns of the other account from its next call. */
    async function switchTo(state) {
      await app.set(state)
      expect(await call('refund', { amount: 5 })).toMatchObject(failure('stale'))
    }
    return Object.assign(app, { execute, start, keyOfFailure, switchTo })
  }

  test('a key lasts through failures and remounts, and is new after success', async () => {
    const app = openRefunds()
    const key = await app.keyOfFailure()
    await app.set({ mount: 2 })
    const retry = await app.start()
    expect(retry.idempotencyKey).toBe(key)
    retry.resolve('sent')
    await retry.result
    expect(await app.keyOfFailure()).not.toBe(key)
  })

  test('another input, text or account has another key, and leaves the first one alone', async () => {
    const app = openRefunds()
    const keys = [await app.keyOfFailure(), await app.keyOfFailure({ amount: 6 })]
    await app.set({ order: 3 })
    keys.push(await app.keyOfFailure())
    await app.switchTo({ order: 2, account: 'b' })
    const other = await app.start()
    other.resolve('sent')
    await other.result
    expect(new Set([...keys, other.idempotencyKey]).size).toBe(4)
    await app.switchTo({ account: undefined })
    expect(await app.keyOfFailure()).toBe(keys[0])
  })

  test('a retry in another spelling has the same key', async () => {
    const currency = z.string().default('EUR')
    const app = openRefunds({ inputSchema: z.looseObject({ amount: z.number(), currency }) })
    const key = await app.keyOfFailure({ amount: 5, a: 1, b: 2 })
    expect(await app.keyOfFailure({ b: 2, a: 1, currency: 'EUR', amount: '5' })).toBe(key)
  })

  test('a random default does not change the key', async () => {
    const id = z.string().default(() => crypto.randomUUID())
    const app = openRefunds({ inputSchema: z.object({ amount: z.number(), id }) })
    expect(await app.keyOfFailure()).toBe(await app.keyOfFailure())
  })

  test('a cancel after the start is outcome_unknown, and an unheard success keeps the key', async () => {
    const app = openRefunds()
    const first = await app.start()
    expect(await first.cancel()).toBe('outcome_unknown')
    expect(first.signal.aborted).toBe(true)
    first.resolve('sent')
    expect(await app.keyOfFailure()).toBe(first.idempotencyKey)
  })

  test('a result that is invalid is outcome_unknown, and keeps the key', async () => {
    const app = openRefunds({ outputSchema: z.object({ id: z.string() }) })
    const first = await app.start()
    first.resolve({ id: 7 })
    expect(await first.result).toMatchObject(failure('outcome_unknown'))
    expect(await app.keyOfFailure()).toBe(first.idempotencyKey)
  })

  test.each([
    ['succeeds', (run) => run.resolve({ sent: true }), { sent: true }],
    ['gives up', (run) => run.reject(run.signal.reason), failure('outcome_unknown')],
  ])('a retry joins, with no second dialog, a run that then %s', async (_, end, expected) => {
    const confirm = vi.fn(() => `Refund ${order}`)
    const order = crypto.randomUUID()
    const app = openRefunds({ confirm })
    const first = await app.start()
    await first.cancel()
    await app.set({ mount: 2 })
    const retry = call('refund', { amount: 5 })
    await expect.poll(() => confirm).toHaveBeenCalledTimes(3)
    end(first)
    expect(await retry).toMatchObject(expected)
    expect(app.asked).toHaveBeenCalledOnce()
    expect(app.execute).toHaveBeenCalledOnce()
  })

  test("a started commit outlives its account and its component, and is nobody else's", async () => {
    const app = openRefunds()
    const first = await app.start()
    await app.switchTo({ account: 'b' })
    const second = await app.start()
    app.unmount()
    first.resolve('first')
    second.resolve('second')
    expect([await first.result, await second.result]).toEqual(['first', 'second'])
    expect(first.signal.aborted).toBe(false)
  })
})
