// What the person sees of an agent's changes to a draft, and how they take them back.
import { describe, expect, test, vi } from 'vitest'
import * as z from 'zod'
import { yieldToRender } from '../../packages/core/src/page/wait.js'
import { call } from '../support/agent.js'
import {
  ada,
  edit,
  hasUnsentEdit,
  openEditor,
  pressElsewhere,
  save,
  typeIn,
  User,
} from './modelSupport.js'
import { eachShop, failure, gated, refundDraft, refundTool } from './support.js'

const changesOf = (app) => app.probe.current.changes
const fieldsOf = (app) => changesOf(app).map(({ field }) => field)
const expectFields = (app, ...fields) => expect.poll(() => fieldsOf(app)).toEqual(fields)

/** Asks to save, and gives the request that opens. */
async function ask(app, prepared) {
  const result = save(prepared)
  const { input: request, resolve } = await app.asked.next()
  return { request, answer: (isApproved) => resolve(isApproved) ?? result }
}

eachShop((open) => {
  describe('changes', () => {
    test('lists what the agent changed, by path, with the value from before its first write', async () => {
      const app = openEditor(open)
      expect(changesOf(app)).toEqual([])
      await edit({ name: 'Bo', age: 36, tags: ['maths', 'art'], address: { city: 'Oslo' } })
      await edit({ name: 'Cy', clearFields: ['note'] })
      expect(changesOf(app)).toEqual([
        { field: 'name', from: 'Ada', to: 'Cy' },
        { field: 'tags', from: ['maths'], to: ['maths', 'art'] },
        { field: 'address.city', from: 'London', to: 'Oslo' },
        { field: 'note', from: 'Founder', to: undefined },
      ])
      await edit({ name: 'Ada' })
      await expectFields(app, 'tags', 'address.city', 'note')
    })

    test("the person's edit takes out its own field for good, and no other", async () => {
      const app = openEditor(open)
      await edit({ name: 'Bo', address: { city: 'Oslo' } })
      typeIn(app, { name: 'Bob', address: { city: 'Oslo', zip: '0155' } })
      await expectFields(app, 'address.city')
      typeIn(app, { name: 'Bo' })
      await edit()
      expect(fieldsOf(app)).toEqual(['address.city'])
    })

    test('a save takes out what it has sent, and a failed one nothing', async () => {
      const execute = gated()
      const app = openEditor(open, { commit: { execute } })
      await edit({ name: 'Bo' })
      const failed = app.press()
      ;(await execute.next()).reject(new Error('Offline'))
      await failed
      expect(fieldsOf(app)).toEqual(['name'])

      const saved = app.press()
      const run = await execute.next()
      await edit({ age: 40 })
      run.resolve()
      await saved
      await expectFields(app, 'age')
    })

    test.each([
      ['another record', (app) => app.set({ id: 2 })],
      ['discard()', (app) => app.discard()],
      ['a load', (_, report) => report('load')],
      ["the app's own submit", (_, report) => report('submit')],
    ])('%s empties it, and leaves nothing to revert', async (_, act) => {
      let report
      const subscribe = (given) => ((report = given), () => {})
      const app = openEditor(open, { model: { subscribe } })
      await edit({ name: 'Bo' })
      await expectFields(app, 'name')
      await act(app, report)
      await expectFields(app)
      app.probe.current.revert()
      expect(app.values.name).toBe('Bo')
    })

    test.each([
      ['adds to its object', { address: { city: 'Oslo', zip: '0155' } }, [], 'Oslo'],
      ['tidies it', { address: { city: 'OSLO', zip: 'W1' } }, ['address'], 'OSLO'],
    ])('a change stands, and is asked about, when the app %s', async (_, later, edited, to) => {
      let names = []
      const app = openEditor(open, { model: { edited: () => names } })
      await edit({ address: { city: 'Oslo' } })
      names = edited
      Object.assign(app.values, later)
      const { request, answer } = await ask(app, await edit())
      const change = { field: 'address.city', from: 'London', to }
      expect(changesOf(app)).toEqual([change])
      expect(request.changes).toEqual([{ ...change, label: 'Address › City' }])
      await answer(false)
    })
  })

  describe('revert', () => {
    test("puts back one field, or all, and keeps the person's values", async () => {
      const app = openEditor(open)
      await edit()
      typeIn(app, { note: 'Mine' })
      await edit()
      await edit({ name: 'Bo', note: 'Theirs', born: '1990-01-02', address: { city: 'Oslo' } })
      typeIn(app, { address: { city: 'Oslo', zip: '0155' } })
      app.probe.current.revert('address')
      expect(app.values).toMatchObject({ name: 'Bo', address: { city: 'London', zip: '0155' } })
      await expectFields(app, 'name', 'note', 'born')

      app.probe.current.revert(new Event('click'))
      expect(app.values).toEqual({
        ...ada(),
        note: 'Mine',
        address: { city: 'London', zip: '0155' },
      })
      await expectFields(app)
    })

    test("is the person's edit: the agent must see it, and an open request is stale", async () => {
      const app = openEditor(open)
      const { answer } = await ask(app, await edit({ name: 'Bo', age: 40 }))
      app.probe.current.revert('name')
      expect(await answer(true)).toMatchObject(failure('stale'))
      expect(app.execute).not.toHaveBeenCalled()
      expect(await edit({ name: 'Bo' })).toMatchObject({ code: 'conflict', draft: { name: 'Ada' } })
      expect(hasUnsentEdit()).toBe(false)
    })

    test('a draft with no model goes back to what the person had typed, or to nothing', async () => {
      const probe = {}
      open(() => [refundDraft(probe)])
      expect(probe.current.changes).toEqual([])
      await call('prepare', { amount: 5 })
      probe.current.revert()
      await expect.poll(() => probe.current).toMatchObject({ values: undefined, issues: [] })

      probe.current.edit({ note: 'Mine' })
      await call('prepare', { amount: 5 })
      await call('prepare', { amount: 5 })
      expect(probe.current.changes).toEqual([
        { field: 'amount', from: undefined, to: 5 },
        { field: 'note', from: 'Mine', to: undefined },
      ])
      probe.current.revert()
      await expect.poll(() => probe.current.values).toEqual({ note: 'Mine' })
    })
  })

  describe('the request', () => {
    test('has every difference as text, whoever made it, and no hidden value', async () => {
      const schema = User.extend({
        role: User.shape.role.meta({ title: 'Access level' }),
        lines: z.array(z.object({ id: z.number(), itemName: z.string(), pin: z.string() })),
        keys: z.array(z.object({ id: z.number(), pin: z.string() })),
      })
      const values = { ...ada(), lines: [{ id: 1, itemName: 'Tea', pin: '11' }], keys: [] }
      values.keys.push({ id: 1, pin: '22' })
      const app = openEditor(open, { schema, values, fields: undefined })
      await edit()
      typeIn(app, { age: 37, password: 'other-secret', keys: [{ id: 1, pin: '33' }] })
      const { request, answer } = await ask(
        app,
        await edit({
          role: 'viewer',
          born: '1990-01-02',
          tags: ['maths', 'art'],
          lines: [{ id: 1, itemName: 'Jam' }],
          clearFields: ['address.zip'],
        }),
      )
      expect(request).not.toHaveProperty('input')
      expect(request.changes).toEqual([
        { field: 'age', label: 'Age', from: '36', to: '37' },
        { field: 'role', label: 'Access level', from: 'admin', to: 'viewer' },
        { field: 'tags', label: 'Tags', from: 'maths', to: 'maths\nart' },
        { field: 'address.zip', label: 'Address › Zip', from: 'W1', to: '' },
        { field: 'password', label: 'Password' },
        {
          field: 'lines',
          label: 'Lines',
          from: 'Id: 1, Item name: Tea',
          to: 'Id: 1, Item name: Jam',
        },
        { field: 'keys', label: 'Keys' },
        { field: 'born', label: 'Born', from: '', to: '1990-01-02' },
      ])
      await answer(true)

      const next = await ask(app, await edit({ age: 38 }))
      expect(next.request.changes).toEqual([{ field: 'age', label: 'Age', from: '37', to: '38' }])
      await next.answer(false)
    })

    test('has a change that undoes a refetch which passed for an edit', async () => {
      const app = openEditor(open)
      await edit()
      await pressElsewhere()
      app.values.name = 'Refetched'
      await edit()
      const { request, answer } = await ask(app, await edit({ name: 'Ada' }))
      expect(request.changes).toEqual([
        { field: 'name', label: 'Name', from: 'Refetched', to: 'Ada' },
      ])
      await answer(false)
    })

    test("confirm gets the same, also for the person's own commit", async () => {
      const confirm = vi.fn(() => 'Save')
      const probe = {}
      const app = open(() => [refundDraft(probe, { confirm })])
      const { draftId } = await call('prepare', { amount: 5 })
      const result = call('send', { draftId })
      const { input, resolve } = await app.asked.next()
      const changes = [{ field: 'amount', label: 'Amount', from: '', to: '5' }]
      expect(input.changes).toEqual(changes)
      expect(confirm).toHaveBeenLastCalledWith({ amount: 500 }, { changes })
      resolve(false)
      await result
      confirm.mockClear()
      await probe.current.commit()
      expect(confirm).toHaveBeenLastCalledWith({ amount: 500 }, { changes })
    })

    test('is stale when the record changes under it, and a retry still keeps its key', async () => {
      let report
      const execute = gated()
      const subscribe = (given) => ((report = given), () => {})
      const app = openEditor(open, { model: { subscribe }, commit: { execute } })
      const prepared = await edit({ name: 'Bo' })
      const lost = (await ask(app, prepared)).answer(true)
      const first = await execute.next()
      first.reject(new Error('Offline'))
      await lost

      const retry = await ask(app, prepared)
      // A refetch shows that the first attempt has arrived.
      report('load')
      await yieldToRender()
      expect(await retry.answer(true)).toMatchObject(failure('stale'))
      const again = await ask(app, prepared)
      expect(again.request).toMatchObject({ changes: [], retry: true })
      const result = again.answer(true)
      const second = await execute.next()
      second.resolve()
      await result
      expect(second.idempotencyKey).toBe(first.idempotencyKey)
    })

    test('of any other commit has what the agent sent', async () => {
      const app = open(() => [refundTool({}, { confirm: () => 'Refund' })])
      const result = call('refund', { amount: '5' })
      const { input: request, resolve } = await app.asked.next()
      expect(request.input).toEqual({ amount: 5 })
      expect(request).not.toHaveProperty('changes')
      resolve(false)
      await result
    })
  })
})
