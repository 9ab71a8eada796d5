import { createRegistry } from '@toolmount/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { call, expectLog, expectTools, findTool } from '../support/agent.js'
import { kept, scope, status } from '../support/tree.js'
import { eachShop, failure, gated, refundTool } from './support.js'

const refund = (options) => call('refund', { amount: 5 }, options)

eachShop((open) => {
  test('each effect has its annotations', async () => {
    const effects = ['read', 'draft', 'commit']
    open(() => effects.map((effect) => refundTool({}, { name: effect, effect })))
    await expectTools(...effects)
    const hints = async (name) => {
      const { readOnlyHint, consequentialHint } = (await findTool(name)).annotations
      return [readOnlyHint, consequentialHint]
    }
    expect(await Promise.all(effects.map(hints))).toEqual([
      [true, false],
      [false, false],
      [false, true],
    ])
  })

  test('a commit with no confirm is an error that names it', async () => {
    expectLog('error')
    const probe = {}
    open(() => [refundTool({}, { confirm: undefined }), status('refund', probe)])
    await expect.poll(() => probe.current.error?.message).toMatch(/"refund".*`confirm`/)
    await expectTools()
  })

  test.each([
    ['Send it', { title: 'Send it' }],
    [
      {
        title: 'Send it',
        details: { Cents: 0, Note: undefined },
        confirmLabel: 'Pay',
        verify() {},
      },
      { title: 'Send it', details: { Cents: '0' }, confirmLabel: 'Pay' },
    ],
  ])('the confirmer gets text only: %j', async (confirmation, words) => {
    const app = open(() => [
      refundTool({}, { confirm: async () => confirmation, execute: (_, { callId }) => callId }),
    ])
    const result = refund()
    const { input: request, resolve } = await app.asked.next()
    resolve(true)
    expect(request).toStrictEqual({
      callId: await result,
      tool: 'refund',
      input: expect.anything(),
      ...words,
    })
  })

  test('invalid input reaches neither the person nor the handler', async () => {
    const execute = vi.fn()
    const app = open(() => [refundTool({}, { execute })])
    expect(await call('refund', { amount: -5000 })).toMatchObject({ issues: [{ path: 'amount' }] })
    expect(app.asked).not.toHaveBeenCalled()
    expect(execute).not.toHaveBeenCalled()
  })

  const broken = () => {
    throw new Error('Broken.')
  }

  test.each([
    ['false', () => false, 'declined'],
    ['"true"', () => 'true', 'declined'],
    ['an object', () => ({ confirmed: false }), 'declined'],
    ['nothing', () => {}, 'declined'],
    ['with a throw', broken, 'failed'],
    ['with a rejection', async () => broken(), 'failed'],
  ])('a confirmer that answers %s runs nothing, and is asked again', async (_, answer, code) => {
    const execute = vi.fn(() => 'sent')
    const confirm = vi.fn(() => true).mockImplementationOnce(answer)
    open(() => [refundTool({}, { execute })], { confirm })
    expect(await refund()).toMatchObject(failure(code))
    expect(execute).not.toHaveBeenCalled()
    expect(await refund()).toBe('sent')
  })

  test.each([
    ['throws', broken],
    ['gives no title', () => ({ details: { Order: 2 } })],
    ['gives false', () => false],
  ])('a confirm that %s asks nobody and runs nothing', async (_, confirm) => {
    const execute = vi.fn()
    const app = open(() => [refundTool({}, { confirm, execute })])
    expect(await refund()).toMatchObject(failure('failed'))
    expect(app.asked).not.toHaveBeenCalled()
    expect(execute).not.toHaveBeenCalled()
  })

  const withdrawals = {
    'an unmount': (app) => app.unmount(),
    hiding: (app) => app.set({ shown: false }),
    'disabling the tool': (app) => app.set({ enabled: false }),
    'signing out': (app) => app.set({ signedIn: false }),
    'another account': (app) => app.set({ resetKey: 'b' }),
    'losing the name': (app) => app.set({ rival: true }),
    'another location': (app) => app.set({ location: '/other' }),
    'another query': () => history.pushState(null, '', '?page=2'),
    'a trip away and back': () => {
      const { href } = location
      history.pushState(null, '', '?away')
      history.replaceState(null, '', href)
    },
    'another hash': () => history.replaceState(null, '', '#notes'),
    "the agent's cancel": (_, controller) => controller.abort(),
  }

  const moments = ['the confirmation', 'verify', 'the second authorize']

  test.each(Object.keys(withdrawals).flatMap((name) => moments.map((moment) => [name, moment])))(
    '%s during %s withdraws the request',
    async (name, moment) => {
      expectLog('error')
      const [verify, authorize, execute] = [gated(), gated(), vi.fn()]
      const options = { confirm: () => ({ title: 'Refund', verify }), authorize, execute }
      const app = open(
        ({ shown = true, enabled = true, signedIn = true, resetKey, rival }) => [
          scope({ enabled: signedIn, resetKey }, [
            kept(shown, [refundTool({}, { ...options, enabled })]),
          ]),
          rival && refundTool({}),
        ],
        { state: { location: '/' } },
      )
      const controller = new AbortController()
      refund({ signal: controller.signal }).catch(() => {})
      const waits = [authorize, app.asked, verify, authorize].slice(0, moments.indexOf(moment) + 2)
      for (const wait of waits.slice(0, -1)) (await wait.next()).resolve(true)
      const pending = await waits.at(-1).next()

      await withdrawals[name](app, controller)
      const answer = () => app.events.find(({ type }) => type === 'call')
      await expect.poll(answer).toMatchObject({ outcome: 'cancelled' })
      if (waits.at(-1) !== authorize)
        expect((pending.signal ?? pending.input.signal).aborted).toBe(true)
      pending.resolve(true)
      await findTool('refund')
      expect(execute).not.toHaveBeenCalled()
    },
  )

  test("a render that leaves the text alone is no obstacle, and that render's handler runs", async () => {
    const app = open(({ n }) => [refundTool({}, { execute: () => ({ n }) })], { state: { n: 1 } })
    const result = refund()
    const request = await app.asked.next()
    app.update({ n: 2 })
    request.resolve(true)
    expect(await result).toEqual({ n: 2 })
  })

  test.each([
    { title: 'Refund all' },
    { details: { Order: 3 } },
    { confirmLabel: 'Pay' },
    { verify() {} },
  ])('a change that has yet to render when the person approves is stale: %o', async (change) => {
    const execute = vi.fn()
    const app = open((state) => [
      refundTool({}, { confirm: () => ({ title: 'Refund', ...state }), execute }),
    ])
    const result = refund()
    const request = await app.asked.next()
    app.update(change)
    request.resolve(true)
    expect(await result).toMatchObject(failure('stale'))
    expect(execute).not.toHaveBeenCalled()
  })

  test('a change during the second authorize is stale', async () => {
    const authorize = gated().mockResolvedValueOnce(true)
    const app = open((state) => [refundTool(state, { authorize })], { confirm: () => true })
    const result = refund()
    const check = await authorize.next()
    app.update({ order: 3 })
    check.resolve(true)
    expect(await result).toMatchObject(failure('stale'))
  })

  test('with an async confirm, the handler is of the render that was evaluated', async () => {
    const lookUp = gated()
    const app = open(({ order = 2 }) => [
      refundTool({ order }, { confirm: () => lookUp().then(() => `Refund ${order}`) }),
    ])
    const result = refund()
    ;(await lookUp.next()).resolve()
    await app.answer(true)
    const last = await lookUp.next()
    await app.set({ order: 3 })
    last.resolve()
    expect(await result).toEqual({ order: 2, amount: 5 })
  })

  test('one request is open in the whole document, whatever the registry', async () => {
    const app = open(() => [refundTool({})])
    const other = createRegistry({ confirm: () => true })
    onTestFinished(other.register(refundTool({}, { name: 'other' }).options))
    const result = refund()
    const request = await app.asked.next()
    expect(await call('other', { amount: 1 })).toMatchObject(failure('busy'))
    request.resolve(true)
    expect(await result).toEqual({ order: 2, amount: 5 })
    expect(await call('other', { amount: 1 })).toEqual({ order: 2, amount: 1 })
  })

  test('verify runs once after approval, and execute gets its value as proof', async () => {
    const verify = gated()
    const execute = vi.fn((_, { proof }) => proof)
    const app = open(() => [refundTool({}, { confirm: () => ({ title: 'Pay', verify }), execute })])
    const result = refund()
    const request = await app.asked.next()
    expect(verify).not.toHaveBeenCalled()
    request.resolve(true)
    const prompt = await verify.next()
    expect(await refund()).toMatchObject(failure('busy'))
    expect(execute).not.toHaveBeenCalled()
    prompt.resolve({ signature: 'abc' })
    expect(await result).toEqual({ signature: 'abc' })
    expect(verify).toHaveBeenCalledOnce()
  })

  test.each([broken, async () => broken()])('a verify that fails declines', async (verify) => {
    const execute = vi.fn()
    const confirm = () => ({ title: 'Refund', verify })
    open(() => [refundTool({}, { confirm, execute })], { confirm: () => true })
    expect(await refund()).toMatchObject(failure('declined'))
    expect(execute).not.toHaveBeenCalled()
  })

  test.each([
    [false, failure('forbidden')],
    [undefined, failure('forbidden')],
    [{ allowed: false }, failure('forbidden')],
    ['Over your limit.', { ...failure('forbidden'), error: 'Over your limit.' }],
    [broken, failure('failed')],
  ])('authorize refuses with %o, before the confirmation or after it', async (verdict, refusal) => {
    const execute = vi.fn()
    const refuse = async () => (verdict === broken ? broken() : verdict)
    const app = open(({ authorize }) => [refundTool({}, { authorize, execute })], {
      state: { authorize: refuse },
    })
    expect(await refund()).toMatchObject(refusal)
    expect(app.asked).not.toHaveBeenCalled()

    await app.set({ authorize: ({ amount }) => amount === 5 })
    const result = refund()
    const request = await app.asked.next()
    app.update({ authorize: refuse })
    request.resolve(true)
    expect(await result).toMatchObject(refusal)
    expect(execute).not.toHaveBeenCalled()
  })
})
