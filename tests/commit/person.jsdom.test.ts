// The person's own form and button, on a page with no WebMCP.
import { expect, test, vi } from 'vitest'
import * as z from 'zod'
import { expectLog } from '../support/agent.js'
import { shownText } from '../support/tree.js'
import { eachShop, failure, gated, refundDraft } from './support.js'

const plainSchema = {
  type: 'object',
  properties: { amount: { type: 'number', minimum: 1 } },
  required: ['amount'],
}

eachShop((open) => {
  function openForm(commit, options) {
    expect(document.modelContext).toBeUndefined()
    const probe = {}
    const app = open(() => [refundDraft(probe, commit, options?.())])
    return { ...app, ...probe.current, current: () => probe.current }
  }

  test('edit and commit work with no dialog, through authorize and verify', async () => {
    const authorize = vi.fn(() => true)
    const form = openForm({
      authorize,
      confirm: () => ({ title: 'Refund', verify: async () => 'passkey' }),
      execute: (values, { proof }) => new Map([[proof, values]]),
    })
    form.edit({ amount: 12.5 })
    await expect.poll(shownText).toBe('{"amount":12.5}')
    expect(await form.commit()).toEqual({
      ok: true,
      value: new Map([['passkey', { amount: 1250 }]]),
    })
    await expect.poll(form.current).toMatchObject({ values: undefined, editedByPerson: false })
    expect(authorize).toHaveBeenCalledTimes(2)
    expect(form.asked).not.toHaveBeenCalled()
    expect(form.events.at(-1)).toMatchObject({ type: 'call', outcome: 'ok', byPerson: true })
  })

  test.each([
    ['an inline schema', () => z.object({ amount: z.number().min(1) })],
    ['a lazy schema', () => () => z.object({ amount: z.number().min(1) })],
    ['an async schema', () => z.object({ amount: z.number().refine(async (n) => n >= 1) })],
    ['plain JSON Schema', () => ({ ...plainSchema })],
  ])('issues follow the edits with %s', async (_, schema) => {
    const form = openForm({}, () => ({ schema: schema() }))
    form.edit({ amount: 0 })
    await expect.poll(form.current).toMatchObject({ issues: [{ path: 'amount' }] })
    expect(await form.commit()).toMatchObject(failure('invalid_input'))
    form.edit({ amount: 2 })
    await expect.poll(form.current).toMatchObject({ values: { amount: 2 }, issues: [] })
    expect(await form.commit()).toEqual({ ok: true, value: { amount: 2 } })
  })

  const reject = () => Promise.reject(new Error('No.'))

  test.each([
    ['forbidden', { authorize: () => false }],
    ['declined', { confirm: () => ({ title: 'Refund', verify: reject }) }],
    ['outcome_unknown', { execute: reject }],
    ['failed', { confirm: undefined }],
    ['outcome_unknown', { timeoutMs: 1, execute: () => new Promise(() => {}) }],
  ])('commit resolves with %s and keeps the draft', async (code, commit) => {
    expectLog('error')
    const form = openForm(commit)
    form.edit({ amount: 5 })
    expect(await form.commit()).toMatchObject(failure(code))
    await expect.poll(shownText).toBe('{"amount":5}')
  })

  test('with no draft, after a discard or after an unmount, commit sends nothing', async () => {
    const form = openForm()
    expect(await form.commit()).toMatchObject(failure('unavailable'))
    form.edit({ amount: 5 })
    form.discard()
    expect(await form.commit()).toMatchObject(failure('unavailable'))
    form.edit({ amount: 5 })
    form.unmount()
    expect(await form.commit()).toMatchObject(failure('unavailable'))
  })

  test('a double click verifies once, runs once and succeeds twice', async () => {
    const [verify, execute] = [vi.fn(), vi.fn(() => 'sent')]
    const form = openForm({ confirm: () => ({ title: 'Refund twice', verify }), execute })
    form.edit({ amount: 5 })
    const sent = { ok: true, value: 'sent' }
    expect(await Promise.all([form.commit(), form.commit()])).toEqual([sent, sent])
    expect(verify).toHaveBeenCalledOnce()
    expect(execute).toHaveBeenCalledOnce()
  })

  test.each([
    [120_000, { ok: true }],
    [345_000, failure('expired')],
  ])('a passkey prompt answered after %i ms gives %j', async (ms, outcome) => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] })
    const verify = gated()
    const form = openForm({ confirm: () => ({ title: 'Refund slowly', verify }) })
    form.edit({ amount: 5 })
    const result = form.commit()
    const prompt = await verify.next()
    await vi.advanceTimersByTimeAsync(ms)
    prompt.resolve()
    expect(await result).toMatchObject(outcome)
  })
})
