// A person who takes longer than the browser's agent waits.
import { expect, test, vi } from 'vitest'
import { findTool, send, toolNames, waitForTool } from '../support/agent.js'
import { pageAgent, scope, tool } from '../support/tree.js'
import { eachShop, failure, gated, refundDraft, refundTool } from './support.js'

const pass = (ms) => vi.advanceTimersByTimeAsync(ms)
const ask = async (name, input, options) => send(await findTool(name), input, options)
const refund = (options) => ask('refund', { amount: 5 }, options)
const waitFor = (callId, options) => ask('wait_for_outcome', { callId }, options)

/** Lets the calls that were sent reach the page. A read answers after them. */
const arrived = () => ask('ping')

eachShop((open) => {
  /** A shop on a stopped clock. `paid` has the keys of the runs of `refund`. */
  async function openSlow(view = (state, commit) => refundTool(state, commit), options) {
    const paid = []
    const app = open(
      (state) => [
        tool({ name: 'ping', description: 'Answers.', effect: 'read', execute() {} }),
        scope(
          { resetKey: state.account ?? 1 },
          [!state.isClosed && view(state, { execute })].flat(),
        ),
      ],
      options,
    )
    function execute(_, { idempotencyKey }) {
      paid.push(idempotencyKey)
      if (app.afterPaying) app.update(app.afterPaying)
      return { refund: paid.length }
    }
    await expect.poll(async () => (await toolNames()).length).toBeGreaterThan(1)
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] })

    const ended = (callId) =>
      app.events.find((each) => each.type === 'call' && each.callId === callId)

    /** Sends a call, and lets the person sit on its request until it is `pending`. */
    async function start(sending = refund()) {
      const request = await app.asked.next()
      await pass(25_000)
      const answer = await sending
      expect(answer).toMatchObject({ ...failure('pending'), next: 'wait_for_outcome' })
      const { callId } = answer
      async function untilEnded() {
        while (!ended(callId)) await arrived()
      }
      const decide = (isApproved) => (request.resolve(isApproved), untilEnded())
      return { callId, request, decide, untilEnded }
    }
    return Object.assign(app, { paid, start })
  }

  test('the agent is told to wait, the request stays, and the outcome comes later', async () => {
    const app = await openSlow()
    expect(await toolNames()).toEqual(['ping', 'refund'])
    const { callId, request } = await app.start()
    expect((await findTool('wait_for_outcome')).annotations.readOnlyHint).toBe(true)

    const again = waitFor(callId)
    await arrived()
    await pass(25_000)
    expect(await again).toMatchObject({ ...failure('pending'), callId })
    const last = waitFor(callId)
    await arrived()
    await pass(20_000)
    expect(request.signal.aborted).toBe(false)
    request.resolve(true)
    expect(await last).toEqual({ refund: 1 })
    expect(await ask('wait_for_outcome', { call_id: callId })).toEqual({ refund: 1 })
    expect(await ask('wait_for_outcome', { id: callId })).toMatchObject(failure('invalid_input'))
    const journal = app.events.filter(({ type, tool }) => type === 'call' && tool !== 'ping')
    expect(journal).toMatchObject([{ callId, outcome: 'ok' }])
  })

  test('a handler that is still at work is pending too', async () => {
    const execute = gated()
    await openSlow((state) => refundTool(state, { execute }), { confirm: () => true })
    const sending = refund()
    const run = await execute.next()
    await pass(25_000)
    expect(await sending).toMatchObject({ ...failure('pending'), callId: run.callId })
    expect(run.signal.aborted).toBe(false)
    const repeat = refund()
    await arrived()
    run.resolve('sent')
    expect([await repeat, execute.mock.calls.length]).toEqual(['sent', 1])
  })

  test('a repeat joins the open request, and other input is busy', async () => {
    const app = await openSlow()
    const { request } = await app.start()
    const repeat = refund()
    expect(await ask('refund', { amount: 6 })).toMatchObject(failure('busy'))
    request.resolve(true)
    expect(await repeat).toEqual({ refund: 1 })
    expect(app.asked).toHaveBeenCalledOnce()
  })

  test.each([
    ['a repeat', () => refund()],
    ['a repeat in another spelling', () => ask('refund', { amount: '5' })],
    ['wait_for_outcome', waitFor],
  ])('%s gets the success that nobody heard, and the next call is new', async (_, learn) => {
    const app = await openSlow()
    const { callId, decide } = await app.start()
    await decide(true)
    await pass(9 * 60_000)
    expect(await learn(callId)).toEqual({ refund: 1 })
    expect(app.asked).toHaveBeenCalledOnce()

    const next = refund()
    const request = await app.asked.next()
    expect(request.input.retry).toBeUndefined()
    request.resolve(true)
    expect(await next).toEqual({ refund: 2 })
    expect(new Set(app.paid).size).toBe(2)
  })

  test('a repeat joins though the success has changed the text and the guard', async () => {
    const app = await openSlow(({ left = 5 }, commit) =>
      refundTool({}, { ...commit, authorize: () => left > 0, confirm: () => `Refund, of ${left}` }),
    )
    app.afterPaying = { left: 0 }
    await (await app.start()).decide(true)
    expect(await refund()).toEqual({ refund: 1 })
  })

  test.each([
    ['text', { order: 3 }],
    ['path', { location: '/orders/3' }],
  ])('the same input under another %s is no repeat', async (_, patch) => {
    const app = await openSlow()
    await (await app.start()).decide(true)
    await app.set(patch)
    const other = refund()
    await app.answer(false)
    expect(await other).toMatchObject(failure('declined'))
  })

  test('a repeat that finds the next record is stale, and is pointed to its outcome', async () => {
    const app = await openSlow(({ order = 1 }, commit) =>
      refundTool({ order }, { ...commit, resetKey: order }),
    )
    app.afterPaying = { order: 2 }
    const { callId, decide } = await app.start()
    await decide(true)
    expect(await refund()).toMatchObject({ ...failure('stale'), callId, next: 'wait_for_outcome' })
    expect(await waitFor(callId)).toEqual({ refund: 1 })
  })

  test.each([
    ['declined', ({ decide }) => decide(false)],
    ['expired', ({ untilEnded }) => pass(275_000).then(untilEnded)],
  ])('after a request was %s unheard, a repeat asks again', async (code, end) => {
    const app = await openSlow()
    const first = await app.start()
    await end(first)
    const repeat = refund()
    await app.answer(true)
    expect(await repeat).toEqual({ refund: 1 })
    expect(await waitFor(first.callId)).toMatchObject(failure(code))
  })

  test('after ten minutes the outcome has gone, and the key has not', async () => {
    const app = await openSlow()
    const { callId, decide } = await app.start()
    await decide(true)
    await pass(10 * 60_000 + 1)
    expect(await waitFor(callId)).toMatchObject(failure('unavailable'))
    const repeat = refund()
    const request = await app.asked.next()
    expect(request.input.retry).toBe(true)
    request.resolve(true)
    await repeat
    expect(app.paid[1]).toBe(app.paid[0])
  })

  test('an answer that the agent did not wait for is still unheard', async () => {
    const app = await openSlow()
    const { callId, decide } = await app.start()
    const controller = new AbortController()
    const waiting = waitFor(callId, { signal: controller.signal })
    await arrived()
    controller.abort()
    await expect(waiting).rejects.toThrow()
    await arrived()
    await decide(true)
    expect(await refund()).toEqual({ refund: 1 })
  })

  test('the outcome outlasts the page that had the tool', async () => {
    const app = await openSlow()
    app.afterPaying = { isClosed: true }
    const { callId, decide } = await app.start()
    await decide(true)
    expect(await toolNames()).toEqual(['ping', 'wait_for_outcome'])
    expect(await waitFor(callId)).toEqual({ refund: 1 })
  })

  test('the outcome does not outlast the account, even if that comes back', async () => {
    const app = await openSlow()
    const { callId, decide } = await app.start()
    await decide(true)
    await app.set({ account: 2 })
    await app.set({ account: 1 })
    expect(await waitFor(callId)).toMatchObject(failure('unavailable'))
    expect(await waitFor('made-up')).toMatchObject(failure('unavailable'))
  })

  test('an account whose scope is mounted anew does not get the last one’s outcome', async () => {
    const app = open(({ user = 'maya' }) => [scope({ resetKey: user }, [refundTool({})], user)])
    await waitForTool('refund')
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] })
    const sending = refund()
    const request = await app.asked.next()
    await pass(25_000)
    const { callId } = await sending
    request.resolve(true)
    expect(await waitFor(callId)).toMatchObject({ amount: 5 })
    await app.set({ user: 'sam' })
    expect(await waitFor(callId)).toMatchObject(failure('unavailable'))
  })

  test('while agents are switched off, wait_for_outcome is not listed', async () => {
    const app = await openSlow()
    const { callId, request } = await app.start()
    await app.set({ agents: false })
    expect([await toolNames(), request.signal.aborted]).toEqual([[], true])
    await app.set({ agents: true })
    expect(await waitFor(callId)).toMatchObject(failure('cancelled'))
  })

  test('a draft that is prepared and sent again pays once, and the person’s next send is new', async () => {
    const probe = {}
    const app = await openSlow((_, commit) => refundDraft(probe, commit))
    const prepareAndSend = async () =>
      ask('send', { draftId: (await ask('prepare', { amount: 5 })).draftId })
    await (await app.start(prepareAndSend())).decide(true)
    expect(probe.current.unresolved).toBeUndefined()

    probe.current.edit({ amount: 5 })
    expect(await probe.current.commit()).toEqual({ ok: true, value: { refund: 2 } })
    expect(await prepareAndSend()).toEqual({ refund: 1 })
    expect([new Set(app.paid).size, app.asked.mock.calls.length]).toEqual([2, 1])
  })

  test('a repeat of a draft’s commit gets its result, though the draft has gone', async () => {
    const app = await openSlow((_, commit) => refundDraft({}, commit))
    const { draftId } = await ask('prepare', { amount: 5 })
    await (await app.start(ask('send', { draftId }))).decide(true)
    expect(await ask('send', { draftId })).toEqual({ refund: 1 })
  })

  test('a page agent waits for the outcome', async () => {
    const probe = {}
    const app = await openSlow((state, commit) => [refundTool(state, commit), pageAgent({}, probe)])
    const sending = probe.current.call('refund', { amount: 5 })
    const request = await app.asked.next()
    await pass(290_000)
    request.resolve(true)
    expect(await sending).toEqual({ refund: 1 })
    expect(await toolNames()).toEqual(['ping', 'refund'])
  })
})
