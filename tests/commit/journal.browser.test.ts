import { ToolError, toolMetrics } from '@toolmount/core'
import { expect, test } from 'vitest'
import { call, execute, expectLog, expectTools, spyOnHost, waitForTool } from '../support/agent.js'
import { activity } from '../support/tree.js'
import { eachShop, failure, refundDraft, refundTool } from './support.js'

const refund = (amount = 5) => call('refund', { amount })
const read = (options) => refundTool({}, { effect: 'read', confirm: undefined, ...options })
const calls = (events) => events.filter(({ type }) => type === 'call')

eachShop((open) => {
  test('a call has one event, with no arguments or result', async () => {
    const app = open(() => [refundTool({})])
    const result = refund()
    await app.answer(true)
    await result
    const { callId } = app.asked.mock.calls[0][0]
    const common = { tool: 'refund', at: expect.any(Number) }
    expect(app.events).toStrictEqual([
      { ...common, type: 'registration', action: 'listed' },
      { ...common, type: 'confirmation', callId, action: 'requested' },
      { ...common, type: 'confirmation', callId, action: 'approved' },
      {
        ...common,
        type: 'call',
        callId,
        effect: 'commit',
        outcome: 'ok',
        durationMs: expect.any(Number),
      },
    ])
  })

  test.each([true, false])(
    'with recordValues %s, events and history agree',
    async (recordValues) => {
      const probe = {}
      const form = {}
      const app = open(() => [read(), refundDraft(form), activity(probe)], { recordValues })
      await call('prepare', { amount: 1 })
      form.current.edit({ note: 'Private' })
      await refund('987654')
      await expect.poll(() => probe.current.at(-1)).toEqual(app.events.at(-1))
      const { input, result } = app.events.at(-1)
      const values = { input: { amount: '987654' }, result: { order: 2, amount: 987654 } }
      expect({ input, result }).toEqual(recordValues ? values : {})
      expect(JSON.stringify([app.events, probe.current])).not.toContain('Private')
    },
  )

  test('only onEvent gets what the handler threw', async () => {
    const cause = new Error('Down.')
    const probe = {}
    const execute = ({ amount }) =>
      Promise.reject(amount === 5 ? cause : new ToolError('sold', 'Sold.'))
    const app = open(() => [read({ execute }), activity(probe)], { recordValues: true })
    await refund(5)
    await refund(6)
    const [failed, own] = calls(app.events)
    expect(failed.cause).toBe(cause)
    expect(own.outcome).toBe('sold')
    await expect.poll(() => probe.current).toHaveLength(2)
    for (const event of [own, ...probe.current]) expect(event).not.toHaveProperty('cause')
  })

  test('a call to a tool that has gone is recorded in its own registry', async () => {
    const host = spyOnHost()
    const app = open(() => [refundTool({})])
    await expectTools('refund')
    app.unmount()
    expect(await host.mock.calls[0][0].execute({ amount: 5 })).toMatchObject(failure('unavailable'))
    expect(calls(app.events)).toMatchObject([{ effect: 'commit', outcome: 'unavailable' }])
  })

  const fault = new Error('A broken listener.')

  test.each([
    [
      'throws',
      () => {
        throw fault
      },
    ],
    ['rejects', () => Promise.reject(fault)],
  ])('a listener that %s harms no call', async (_, onEvent) => {
    const log = expectLog('error')
    const probe = {}
    open(() => [refundDraft({}), activity(probe)], { onEvent, confirm: () => true })
    const { draftId } = await call('prepare', { amount: 5 })
    expect(await call('send', { draftId })).toEqual({ amount: 500 })
    await expect.poll(() => calls(probe.current)).toHaveLength(2)
    expect(log).toHaveBeenCalledWith(fault)
  })

  test('the history holds the latest 200 events, oldest first', async () => {
    const probe = {}
    const app = open(() => [read(), activity(probe)])
    expect(probe.current).toEqual([])
    const handle = await waitForTool('refund')
    await Promise.all(Array.from({ length: 250 }, () => execute(handle, { amount: 5 })))
    expect(calls(app.events)).toHaveLength(250)
    await expect.poll(() => probe.current).toEqual(calls(app.events).slice(50))
  })

  test('toolMetrics counts what happened in a session', async () => {
    const form = {}
    const authorize = ({ amount }) => amount < 10_000
    const app = open(() => [refundDraft(form, { authorize })])
    const prepare = (amount) => call('prepare', { amount })
    const send = ({ draftId }) => call('send', { draftId })

    await prepare(-1)
    await send(await prepare(100))
    form.current.discard()

    const draft = await prepare(5)
    form.current.edit({ amount: 4 })
    form.current.edit({ amount: 3 })
    const declined = send(draft)
    await app.answer(false)
    await declined
    await form.current.commit()

    await prepare(6)
    app.unmount()
    await expectTools()
    expect(toolMetrics(app.events)).toEqual({
      calls: 6,
      successes: 3,
      failures: { invalid_input: 1, forbidden: 1, declined: 1 },
      corrections: 1,
      abandonedDrafts: 2,
      declinedConfirmations: 1,
      refusals: 1,
    })
  })
})
