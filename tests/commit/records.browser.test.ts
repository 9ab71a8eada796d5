// Which calls are one action, and what each caller is told when its outcome is in doubt.
import { ToolError } from '@toolmount/core'
import { describe, expect, test, vi } from 'vitest'
import { call, execute as callWith, waitForTool } from '../support/agent.js'
import { shownText } from '../support/tree.js'
import { eachShop, failure, gated, refundDraft, refundTool } from './support.js'

const MAY_HAVE = /may have taken effect/
const lost = () => new Error('The reply was lost.')
const refund = (options) => call('refund', { amount: 5 }, options)

/** How a tool learns which record is on screen. The confirmation's text never tells. */
const records = {
  'a route parameter': [
    (id) => ({ location: `/tickets/${id}` }),
    () => ({ route: '/tickets/:id' }),
  ],
  resetKey: [(id) => ({ id }), ({ id }) => ({ resetKey: id })],
}

eachShop((open) => {
  describe.each(Object.entries(records))('another record, by %s', (_, [stateOf, optionsOf]) => {
    test.each(['is running', 'has failed'])(
      'gets its own dialog, run and key while the first %s',
      async (first) => {
        const execute = gated()
        const app = open((state) => [refundTool({}, { ...optionsOf(state), execute })], {
          state: stateOf(1),
        })
        const one = refund()
        await app.answer(true)
        const runOne = await execute.next()
        if (first === 'has failed') await Promise.all([runOne.reject(lost()), one])

        await app.set(stateOf(2))
        expect(await refund()).toMatchObject(failure('stale'))
        const two = refund()
        const request = await app.asked.next()
        expect(request.input.retry).toBeUndefined()
        request.resolve(true)
        const runTwo = await execute.next()
        expect(runTwo.idempotencyKey).not.toBe(runOne.idempotencyKey)
        runOne.resolve('one')
        runTwo.resolve('two')
        expect(await two).toBe('two')
        await one
      },
    )

    test('gets the same words from the person while the first are in flight', async () => {
      const [form, execute] = [{}, gated()]
      const app = open((state) => [refundDraft(form, { execute }, optionsOf(state))], {
        state: stateOf(1),
      })
      const sends = []
      for (const id of [1, 2]) {
        await app.set(stateOf(id))
        form.current.edit({ amount: 5, note: 'Thanks!' })
        sends.push({ outcome: form.current.commit(), run: await execute.next() })
      }
      expect(sends[1].run.idempotencyKey).not.toBe(sends[0].run.idempotencyKey)
      sends[0].run.resolve(1)
      expect(await sends[0].outcome).toEqual({ ok: true, value: 1 })
      expect(shownText()).toContain('Thanks!')
      sends[1].run.resolve(2)
      expect(await sends[1].outcome).toEqual({ ok: true, value: 2 })
    })

    test('withdraws the confirmation and drops the draft', async () => {
      const app = open((state) => [refundDraft({}, {}, optionsOf(state))], { state: stateOf(1) })
      const { draftId } = await call('prepare', { amount: 5 })
      const result = call('send', { draftId })
      await app.asked.next()
      await app.set(stateOf(2))
      expect(await result).toMatchObject(failure('cancelled'))
      expect(shownText()).toBe('')
    })
  })

  /** Opens a refund whose first attempt has ended in `thrown`. */
  async function openAfter(thrown, optionsOf = () => ({})) {
    const execute = gated()
    const resetKey = crypto.randomUUID()
    const app = open((state) => [refundTool({}, { execute, resetKey, ...optionsOf(state) })])
    const result = refund()
    const request = await app.asked.next()
    expect(request.input.retry).toBeUndefined()
    request.resolve(true)
    const first = await execute.next()
    first.reject(thrown)
    await result
    return Object.assign(app, { execute, key: first.idempotencyKey })
  }

  test.each([
    ['an error', lost(), true],
    ['outcome_unknown', new ToolError('outcome_unknown', 'No reply.'), true],
    ["the app's own refusal", new ToolError('over_refund', 'Too much.'), undefined],
  ])('after %s, the request has retry: %s and the same key', async (_, thrown, retry) => {
    const app = await openAfter(thrown)
    const declined = refund()
    const request = await app.asked.next()
    expect(request.input.retry).toBe(retry)
    request.resolve(false)
    expect(MAY_HAVE.test((await declined).error)).toBe(!!retry)

    const result = refund()
    await app.answer(true)
    const run = await app.execute.next()
    expect(run.idempotencyKey).toBe(app.key)
    run.resolve('sent')
    await result
  })

  test('a refusal by the server does not clear the doubt about the run before it', async () => {
    const app = await openAfter(lost())
    const second = refund()
    await app.answer(true)
    ;(await app.execute.next()).reject(new ToolError('offline', 'You are offline.'))
    expect(await second).toMatchObject({ code: 'offline', error: expect.stringMatching(MAY_HAVE) })
    const third = refund()
    const request = await app.asked.next()
    expect(request.input.retry).toBe(true)
    request.resolve(false)
    await third
  })

  const offline = () => Promise.reject(new TypeError('Failed to fetch'))
  const withVerify = (verify) => ({ confirm: () => ({ title: 'Refund', verify }) })

  test.each([
    ['declined', withVerify(() => {}), withVerify(() => false), true],
    ['failed', withVerify(() => {}), withVerify(offline), true],
    ['forbidden', {}, { authorize: () => 'Nothing is left to refund.' }],
    ['rate_limited', {}, { rateLimit: { calls: 0, perMs: 1000 } }],
  ])('a retry that is %s says that the first may have taken effect', async (code, a, b, asks) => {
    const app = await openAfter(lost(), ({ later }) => (later ? b : a))
    await app.set({ later: true })
    const result = refund()
    if (asks) await app.answer(true)
    expect(await result).toMatchObject({ code, error: expect.stringMatching(MAY_HAVE) })
    expect((await result).error).not.toMatch(/nothing ran/i)
  })

  test('a refusal of other values says nothing of an earlier attempt', async () => {
    const app = await openAfter(lost())
    const result = call('refund', { amount: 6 })
    await app.answer(false)
    expect((await result).error).not.toMatch(MAY_HAVE)
  })

  test('a ToolError from verify keeps its code and message', async () => {
    const verify = () => Promise.reject(new ToolError('no_passkey', 'Set up a passkey first.'))
    const resetKey = crypto.randomUUID()
    open(() => [refundTool({}, { ...withVerify(verify), resetKey })], { confirm: () => true })
    expect(await refund()).toEqual({ ...failure('no_passkey'), error: 'Set up a passkey first.' })
  })

  test("a draft's unresolved lasts through edits and other sends, until it succeeds", async () => {
    const form = {}
    const execute = vi.fn(() => 'sent').mockRejectedValueOnce(lost())
    open(() => [refundDraft(form, { execute })])
    const unresolved = () => expect.poll(() => form.current.unresolved)
    form.current.edit({ amount: 5 })
    expect(await form.current.commit()).toMatchObject(failure('outcome_unknown'))
    await unresolved().toEqual({ amount: 5 })

    form.current.edit({ amount: 6 })
    await form.current.commit()
    await expect.poll(shownText).toBe('')
    await unresolved().toEqual({ amount: 5 })

    form.current.edit({ amount: 5 })
    await form.current.commit()
    await unresolved().toBeUndefined()
  })

  test("discard ends a draft's unresolved and keeps the key; a refusal never sets it", async () => {
    const form = {}
    const execute = vi
      .fn()
      .mockRejectedValueOnce(new ToolError('full', 'Full.'))
      .mockRejectedValueOnce(lost())
    open(() => [refundDraft(form, { execute })])
    form.current.edit({ amount: 5 })
    await form.current.commit()
    await expect.poll(() => form.current.values).toEqual({ amount: 5 })
    expect(form.current.unresolved).toBeUndefined()
    await form.current.commit()
    await expect.poll(() => form.current.unresolved).toEqual({ amount: 5 })
    form.current.discard()
    await expect.poll(() => form.current.unresolved).toBeUndefined()
    form.current.edit({ amount: 5 })
    await form.current.commit()
    expect(new Set(execute.mock.calls.map(([, each]) => each.idempotencyKey)).size).toBe(1)
  })

  test('hung run: the first retry joins it, and the second asks and runs with the same key', async () => {
    const execute = vi.fn(() => 'sent').mockReturnValueOnce(new Promise(() => {}))
    const confirm = vi.fn(() => true)
    open(() => [refundTool({}, { execute, timeoutMs: 20 })], { confirm })
    expect(await refund()).toMatchObject(failure('outcome_unknown'))
    expect(await refund()).toMatchObject(failure('outcome_unknown'))
    expect(execute).toHaveBeenCalledOnce()
    expect(await refund()).toBe('sent')
    expect(confirm.mock.calls.map(([{ retry }]) => retry)).toEqual([undefined, true])
    const [[, first], [, second]] = execute.mock.calls
    expect(second.idempotencyKey).toBe(first.idempotencyKey)
  })

  test("hung run: the person's own second retry runs too", async () => {
    const form = {}
    const execute = vi.fn(() => 'sent').mockReturnValueOnce(new Promise(() => {}))
    open(() => [refundDraft(form, { execute, timeoutMs: 20 })])
    form.current.edit({ amount: 5 })
    const codes = []
    for (let press = 0; press < 3; press++) codes.push((await form.current.commit()).code)
    expect(codes).toEqual(['outcome_unknown', 'outcome_unknown', undefined])
  })

  test('late success: after 62 s in a frozen page, the retry has the same key', async () => {
    const execute = gated()
    open(() => [refundTool({}, { execute })], { confirm: () => true })
    const handle = await waitForTool('refund')
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] })
    const keys = []
    for (const frozenMs of [62_000, 0, 0]) {
      const result = callWith(handle, { amount: 5 })
      const run = await execute.next()
      keys.push(run.idempotencyKey)
      vi.setSystemTime(Date.now() + frozenMs)
      run.resolve('sent')
      await result
    }
    expect(keys.map((key) => key === keys[0])).toEqual([true, true, false])
  })

  test('leaving the page withdraws the request', async () => {
    const app = open(() => [refundTool({})])
    const result = refund()
    const request = await app.asked.next()
    dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))
    request.resolve(true)
    expect(await result).toMatchObject(failure('cancelled'))
  })
})
