import { expect, test, vi } from 'vitest'
import { execute as callWith, waitForTool } from '../support/agent.js'
import { eachShop, failure, gated, refundTool } from './support.js'

/** Stops the clock, and returns a function that calls the tool. */
async function freezeWith(name = 'refund') {
  const handle = await waitForTool(name)
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] })
  return (amount = 5) => callWith(handle, { amount })
}

const plain = { effect: 'read', confirm: undefined }

eachShop((open) => {
  /** The call is still pending a millisecond before `ms` from now, and then answers with `code`. */
  async function expectEnd(app, result, ms, code, signal) {
    await vi.advanceTimersByTimeAsync(ms - 1)
    expect(signal?.aborted ?? false).toBe(false)
    expect(app.events.some(({ type }) => type === 'call')).toBe(false)
    await vi.advanceTimersByTimeAsync(1)
    expect(signal?.aborted ?? true).toBe(true)
    expect(await result).toMatchObject(failure(code))
  }

  test.each([
    ['read', undefined, 30_000, 'timeout'],
    ['draft', undefined, 30_000, 'outcome_unknown'],
    ['commit', undefined, 30_000, 'outcome_unknown'],
    ['read', 500, 500, 'timeout'],
    ['commit', 120_000, 120_000, 'outcome_unknown'],
  ])('a %s with timeoutMs %s ends after %i ms as %s', async (effect, timeoutMs, ms, code) => {
    const execute = gated()
    const options = { ...(effect !== 'commit' && plain), effect, timeoutMs, execute }
    const app = open(() => [refundTool({}, options)], { confirm: () => true })
    const result = (await freezeWith())()
    const { signal } = await execute.next()
    await expectEnd(app, result, ms, code, signal)
    expect(signal.reason.name).toBe('TimeoutError')
  })

  test.each([
    [undefined, 300_000],
    [10_000, 10_000],
    [400_000, 400_000],
  ])('with confirmTimeoutMs %s a request expires after %i ms', async (confirmTimeoutMs, ms) => {
    const execute = vi.fn()
    const app = open(() => [refundTool({}, { execute })], { confirmTimeoutMs })
    const result = (await freezeWith())()
    const request = await app.asked.next()
    await expectEnd(app, result, ms, 'expired', request.signal)
    request.resolve(true)
    await vi.advanceTimersByTimeAsync(1000)
    expect(execute).not.toHaveBeenCalled()
  })

  test.each([
    [{}, 299_000, 329_000],
    [{ timeoutMs: 60_000 }, 44_000, 104_000],
    [{ confirmTimeoutMs: 100_000 }, 99_000, 129_000],
  ])('with %j, approved at %i ms, a call answers at %i', async (limits, approveAt, answerAt) => {
    const { timeoutMs, confirmTimeoutMs } = limits
    const execute = gated()
    const app = open(() => [refundTool({}, { execute, timeoutMs })], { confirmTimeoutMs })
    const result = (await freezeWith())()
    const request = await app.asked.next()
    await vi.advanceTimersByTimeAsync(approveAt)
    request.resolve(true)
    const { signal } = await execute.next()
    await expectEnd(app, result, answerAt - approveAt, 'outcome_unknown', signal)
  })

  test('the checks have 45 s between them, and the person’s time is apart', async () => {
    const authorize = gated()
    const app = open(() => [refundTool({}, { authorize })])
    const result = (await freezeWith())()
    const check = await authorize.next()
    await vi.advanceTimersByTimeAsync(20_000)
    check.resolve(true)
    const request = await app.asked.next()
    await vi.advanceTimersByTimeAsync(299_000)
    request.resolve(true)
    await authorize.next()
    await expectEnd(app, result, 25_000, 'timeout')
  })

  test.each([
    ['authorize', 45_000, 'timeout', (authorize) => ({ authorize })],
    ['confirm', 45_000, 'timeout', (confirm) => ({ confirm })],
    ['verify', 300_000, 'expired', (verify) => ({ confirm: () => ({ title: 'Refund', verify }) })],
    [
      'second authorize',
      45_000,
      'timeout',
      (hang) => ({ authorize: hang.mockReturnValueOnce(true) }),
    ],
  ])('a hanging %s ends the call at %i ms as %s', async (_, ms, code, optionsWith) => {
    const hang = gated()
    const options = optionsWith(hang)
    const app = open(() => [refundTool({}, options)], { confirm: () => true })
    const result = (await freezeWith())()
    await hang.next()
    await expectEnd(app, result, ms, code)
  })

  test('an approval past the expiry runs nothing, even if the timer is late', async () => {
    const app = open(() => [refundTool({})])
    const result = (await freezeWith())()
    const request = await app.asked.next()
    vi.setSystemTime(Date.now() + 300_001)
    request.resolve(true)
    expect(await result).toMatchObject(failure('expired'))
  })

  test('a timeoutMs too long for a timer does not fire at once', async () => {
    const execute = gated()
    open(() => [refundTool({}, { ...plain, execute, timeoutMs: Infinity })])
    const result = (await freezeWith())()
    const run = await execute.next()
    await vi.advanceTimersByTimeAsync(3_600_000)
    run.resolve('done')
    expect(await result).toBe('done')
  })

  test('100 calls may wait for a draft tool, and none of them starts after 45 s', async () => {
    const execute = gated()
    open(() => [refundTool({}, { ...plain, effect: 'draft', execute })])
    const refund = await freezeWith()
    const results = Array.from({ length: 102 }, () => refund())
    expect(await results.pop()).toMatchObject(failure('busy'))
    await execute.next()
    await vi.advanceTimersByTimeAsync(30_000)
    await execute.next()
    await vi.advanceTimersByTimeAsync(25_000)
    expect((await Promise.all(results)).map(({ code }) => code)).toEqual([
      ...Array(2).fill('outcome_unknown'),
      ...Array(99).fill('timeout'),
    ])
    expect(execute).toHaveBeenCalledTimes(2)
  })

  test('a rate limit says when to retry, slides, and outlasts a remount', async () => {
    const rateLimit = { calls: 2, perMs: 1000 }
    const app = open(({ key }) => [{ ...refundTool({}, { ...plain, rateLimit }), key }])
    const refund = await freezeWith()
    await refund()
    await vi.advanceTimersByTimeAsync(400)
    await refund()
    await app.set({ key: 2 })
    expect(await refund()).toMatchObject({ code: 'rate_limited', retryAfterMs: 600 })
    await vi.advanceTimersByTimeAsync(600)
    expect(await refund()).toEqual({ order: 2, amount: 5 })
    expect(await refund()).toMatchObject({ code: 'rate_limited', retryAfterMs: 400 })
  })

  test("the registry's rate limit is the default for each tool", async () => {
    const limits = { a: undefined, b: undefined, own: { calls: 2, perMs: 60_000 } }
    const view = () =>
      Object.entries(limits).map(([name, rateLimit]) => refundTool({}, { name, rateLimit }))
    const confirm = vi.fn(() => false)
    open(view, { confirm, rateLimit: { calls: 1, perMs: 60_000 } })
    const codes = []
    for (const name of ['a', 'a', 'b', 'own', 'own', 'own']) {
      codes.push((await callWith(await waitForTool(name), { amount: 5 })).code)
    }
    expect(codes.join()).toBe('declined,rate_limited,declined,declined,declined,rate_limited')
    expect(confirm).toHaveBeenCalledTimes(4)
  })
})
