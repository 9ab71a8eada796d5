import { expect, test, vi } from 'vitest'
import * as z from 'zod'
import { call, expectTools, findTool, listTools, spyOnHost, toolNames } from '../support/agent.js'
import { kept, scope, shownText } from '../support/tree.js'
import { eachShop, failure, gated, refundDraft } from './support.js'

const prepare = (amount = 5, options) => call('prepare', { amount }, options)
const send = ({ draftId }) => call('send', { draftId })
const ALREADY_SAVED = { ok: true, status: 'already_saved' }

eachShop((open) => {
  function openDraft(commit, options) {
    const probe = {}
    const app = open(() => [refundDraft(probe, commit, options)])
    const expectForm = (state) => expect.poll(() => probe.current).toMatchObject(state)
    return { ...app, expectForm, ...probe.current }
  }

  test('prepare answers with the draft on screen, and success clears it', async () => {
    const app = openDraft()
    await expectTools('prepare', 'send')
    expect(app.values).toBeUndefined()
    const first = await prepare('4')
    const draft = await prepare()
    expect(first.draft).toEqual({ amount: 4 })
    expect(draft).toEqual({
      status: 'draft_ready',
      draftId: expect.any(String),
      draft: { amount: 5 },
      next: 'send',
    })
    expect(shownText()).toBe('{"amount":5}')
    expect(await toolNames()).toEqual(['prepare', 'send'])
    const { inputSchema, annotations } = await findTool('send')
    expect(Object.keys(inputSchema.properties)).toEqual(['draftId'])
    expect(annotations.consequentialHint).toBe(true)

    expect(await send(first)).toMatchObject(failure('stale'))
    expect(await call('send', {})).toMatchObject(failure('invalid_input'))
    const result = call('send', { draftId: draft.draftId, amount: 9000 })
    await app.answer(true)
    expect(await result).toEqual({ amount: 500 })
    expect(app.asked).toHaveBeenCalledOnce()
    expect(shownText()).toBe('')
    expect(await toolNames()).toEqual(['prepare', 'send'])
    expect(await send(draft)).toEqual(ALREADY_SAVED)
    expect(await send(first)).toMatchObject(failure('stale'))
    expect(app.asked).toHaveBeenCalledOnce()
  })

  test('drafting, sending and discarding never touch the list', async () => {
    const host = spyOnHost()
    const app = openDraft()
    await prepare()
    app.discard()
    await prepare()
    await app.commit()
    await prepare()
    expect(host.mock.calls.map(([{ name }]) => name)).toEqual(['prepare', 'send'])
  })

  test('a commit with no draft, a guessed id or a discarded one names the prepare tool', async () => {
    const app = openDraft({}, { prepare: { name: 'draft_refund', description: 'Drafts.' } })
    const refusal = (code) => ({ code, error: expect.stringContaining('draft_refund') })
    expect(await send({})).toMatchObject(refusal('invalid_input'))
    expect(await send({ draftId: '' })).toMatchObject(refusal('stale'))
    const [draft, guessed] = await Promise.all([
      call('draft_refund', { amount: 5 }),
      send({ draftId: 'draft-1' }),
    ])
    expect(guessed).toMatchObject(refusal('stale'))
    app.discard()
    expect(await send(draft)).toMatchObject(refusal('stale'))
    expect(app.asked).not.toHaveBeenCalled()
  })

  test('a sent id is known after a remount, and only to its own tool', async () => {
    const app = openDraft()
    const draft = await prepare()
    await app.commit()
    app.unmount()
    const again = openDraft()
    expect(await send(draft)).toEqual(ALREADY_SAVED)
    again.unmount()
    openDraft({ name: 'other' })
    expect(await call('other', draft)).toMatchObject(failure('stale'))
  })

  test('an invalid prepare leaves the draft and its id', async () => {
    const app = openDraft()
    const draft = await prepare()
    expect(await prepare(-1)).toMatchObject(failure('invalid_input'))
    const result = send(draft)
    await app.answer(true)
    expect(await result).toEqual({ amount: 500 })
  })

  test("the person's edits are merged, validated and sent under the same id", async () => {
    const app = openDraft()
    const draft = await prepare()
    app.edit({ amount: -1 })
    app.edit({ note: 'Sorry' })
    const values = { amount: -1, note: 'Sorry' }
    await app.expectForm({ values, issues: [{ path: 'amount' }], editedByPerson: true })
    expect(await send(draft)).toMatchObject({ code: 'invalid_input', issues: [{ path: 'amount' }] })
    app.edit({ amount: 3 })
    const result = send(draft)
    await app.answer(true)
    expect(await result).toEqual({ amount: 300, note: 'Sorry' })
  })

  test('a prepare goes through only once the agent has seen the latest edit', async () => {
    const host = spyOnHost()
    const app = openDraft()
    const { draftId } = await prepare()
    app.edit({ amount: 1 })
    const conflict = (amount) => ({ code: 'conflict', draftId, draft: { amount } })
    // Calls sent together arrive a task apart, so the second knows nothing of the first's answer.
    const [[{ execute }]] = host.mock.calls
    const together = [execute({ amount: 6 }), scheduler.yield().then(() => execute({ amount: 6 }))]
    expect(await Promise.all(together)).toMatchObject([conflict(1), conflict(1)])
    app.edit({ amount: 2 })
    expect(await prepare()).toMatchObject(conflict(2))
    expect((await prepare(7)).draftId).not.toBe(draftId)
    await app.expectForm({ values: { amount: 7 }, editedByPerson: false })
  })

  test('a draft that the person started is kept from the agent too', async () => {
    const app = openDraft()
    app.edit({ note: 'Mine' })
    await expectTools('prepare', 'send')
    expect(await prepare()).toMatchObject({ code: 'conflict', draft: { note: 'Mine' } })
  })

  test.each([
    ['an edit that the text does not show', (app) => app.edit({ note: 'Hi' }), 'stale'],
    ['an edit that is undone', (app) => [6, 5].forEach((amount) => app.edit({ amount })), 'stale'],
    ['another prepare', () => prepare(), 'stale'],
    ['a discard', (app) => app.discard(), 'cancelled'],
  ])('%s under the confirmation runs nothing', async (_, change, code) => {
    const execute = vi.fn()
    const app = openDraft({ execute })
    const result = send(await prepare())
    const request = await app.asked.next()
    await change(app)
    if (code === 'stale') expect(request.signal.aborted).toBe(false)
    request.resolve(true)
    expect(await result).toMatchObject(failure(code))
    expect(execute).not.toHaveBeenCalled()
  })

  test('a refusal or a failure keeps the draft', async () => {
    const execute = vi.fn(() => 'sent').mockRejectedValueOnce(new Error('Down.'))
    const authorize = vi.fn(() => true).mockReturnValueOnce(false)
    const app = openDraft({ execute, authorize, rateLimit: { calls: 3, perMs: 60_000 } })
    const draft = await prepare()
    expect(await send(draft)).toMatchObject(failure('forbidden'))
    expect(authorize).toHaveBeenCalledWith({ amount: 500 })
    for (const code of ['declined', 'outcome_unknown']) {
      const result = send(draft)
      await app.answer(code !== 'declined')
      expect(await result).toMatchObject(failure(code))
    }
    expect(await send(draft)).toMatchObject(failure('rate_limited'))
    expect(await app.commit()).toEqual({ ok: true, value: 'sent' })
    const [[, agents], [, persons]] = execute.mock.calls
    expect(persons.idempotencyKey).toBe(agents.idempotencyKey)
  })

  test('what the person types while it is being sent stays, as a new draft', async () => {
    const execute = gated()
    const app = openDraft({ execute })
    const draft = await prepare()
    const result = send(draft)
    await app.answer(true)
    const run = await execute.next()
    app.edit({ amount: 6 })
    expect(await send(draft)).toMatchObject(failure('busy'))
    expect(app.asked).toHaveBeenCalledOnce()
    run.resolve('sent')
    await result
    expect(shownText()).toBe('{"amount":6}')
    expect(await send(draft)).toEqual(ALREADY_SAVED)
    expect(await prepare()).toMatchObject(failure('conflict'))
  })

  test('a person and an agent who commit together run it once, and both hear of it', async () => {
    const execute = gated()
    const title = crypto.randomUUID()
    const confirm = vi.fn(() => title)
    const app = openDraft({ confirm, execute })
    const agents = send(await prepare())
    await app.answer(true)
    const persons = app.commit()
    const run = await execute.next()
    await expect.poll(() => confirm).toHaveBeenCalledTimes(4)
    run.resolve('sent')
    expect([await agents, await persons]).toEqual(['sent', { ok: true, value: 'sent' }])
    expect(execute).toHaveBeenCalledOnce()
    expect(app.events.filter(({ action }) => action === 'committed')).toHaveLength(1)
  })

  test('when the person sends it under the confirmation, the agent is told so', async () => {
    const execute = vi.fn()
    const app = openDraft({ execute })
    const result = send(await prepare())
    const request = await app.asked.next()
    await app.commit()
    request.resolve(true)
    expect(await result).toEqual(ALREADY_SAVED)
    expect(request.signal.aborted).toBe(true)
    expect(execute).toHaveBeenCalledOnce()
  })

  test('a date is a string to the agent, and a Date to the form and the handler', async () => {
    const at = '2030-01-31T09:30:00.000Z'
    const execute = (values) => ({ year: values.at.getUTCFullYear() })
    const app = openDraft({ execute }, { schema: z.object({ at: z.date() }) })
    expect((await call('prepare', { at })).draft).toEqual({ at })
    await app.expectForm({ values: { at: new Date(at) }, issues: [] })
    expect(await app.commit()).toEqual({ ok: true, value: { year: 2030 } })
  })

  const start = { shown: true, enabled: true, signedIn: true, account: 'a', location: '/t/1' }

  test.each([
    ['survives hiding', [{ shown: false }]],
    ['survives its own enabled: false', [{ enabled: false }]],
    ['survives a visit elsewhere while hidden', [{ shown: false }, { location: '/t/2' }]],
    ['is dropped by a sign-out', [{ signedIn: false }]],
    ['is dropped by another account', [{ account: 'b' }]],
    ['is dropped by another route parameter', [{ location: '/t/2' }]],
    ['is dropped by leaving its route', [{ location: '/' }]],
    ['is dropped by a sign-out while hidden', [{ shown: false }, { signedIn: false }]],
    ['is dropped by another account while hidden', [{ shown: false }, { account: 'b' }]],
  ])('a draft %s', async (name, changes) => {
    const app = open(
      ({ shown, enabled, signedIn, account }) => [
        scope({ enabled: signedIn, resetKey: account }, [
          kept(shown, [refundDraft({}, {}, { enabled, route: '/t/:id' })]),
        ]),
      ],
      { state: start },
    )
    const draft = await prepare()
    for (const change of changes) {
      await app.set(change)
      await listTools()
    }
    await app.set({ ...start, shown: changes[0].shown ?? true })
    await app.set(start)
    const survives = name.startsWith('survives')
    app.asked.mockResolvedValue(false)
    expect(await send(draft)).toMatchObject(failure(survives ? 'declined' : 'stale'))
    expect(shownText()).toBe(survives ? '{"amount":5}' : '')
  })
})
