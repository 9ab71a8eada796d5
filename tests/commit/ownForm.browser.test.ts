// A draft over the app's own form. tests/libraries/editors has the same on real form libraries.
import { ToolError } from '@toolmount/core'
import { expect, test, vi } from 'vitest'
import * as z from 'zod'
import { call, findTool, spyOnHost, toolNames, waitForTool } from '../support/agent.js'
import { ada, edit, FIELDS, hasUnsentEdit, openEditor, save, typeIn } from './modelSupport.js'
import { eachShop, failure, gated, refundDraft } from './support.js'

const { password, ...visible } = ada()

eachShop((open) => {
  async function openForm(options) {
    const app = openEditor(open, options)
    await waitForTool('edit_user')
    return app
  }

  test('each of `fields` is offered as optional, with no default', async () => {
    await openForm()
    const { properties, required } = (await findTool('edit_user')).inputSchema
    expect(Object.keys(properties)).toEqual([...FIELDS, 'clearFields'])
    expect(required).toBeUndefined()
    expect(JSON.stringify(properties)).not.toMatch(/default|\$comment|password/)
    expect(properties.born).toEqual({ type: 'string', format: 'date' })
  })

  test('{} reads the form, and a patch writes only what it sends', async () => {
    const app = await openForm()
    const read = await edit()
    const draftId = expect.any(String)
    expect(read).toEqual({ status: 'draft_ready', draftId, draft: visible, next: 'save_user' })
    expect(await toolNames()).toEqual(['edit_user', 'save_user'])
    expect(app.written).not.toHaveBeenCalled()

    const patched = await edit({
      age: '37',
      address: { city: 'Oslo' },
      clearFields: ['note', 'manager'],
    })
    const patch = { age: 37, note: undefined, manager: null, address: { city: 'Oslo', zip: 'W1' } }
    expect(app.written.mock.calls).toStrictEqual([[patch]])
    expect(patched.draft).toEqual({ ...visible, ...patch })
    expect(await save(read)).toMatchObject(failure('stale'))
    expect((await edit()).draftId).toBe(patched.draftId)

    const result = save(patched)
    await app.answer(true)
    expect(await result).toBe('saved')
    expect(app.execute.mock.calls[0][0]).toEqual({ ...ada(), ...patch })
    expect(await save(patched)).toEqual({ ok: true, status: 'already_saved' })
    expect(app.values).toEqual({ ...ada(), ...patch })
  })

  test.each([
    [{ name: 'Bo', age: -1 }, 'age'],
    [{ name: 'Bo', nmae: 'Bo' }, 'nmae'],
    [{ password: 'long enough' }, 'password'],
    [{ constructor: 1 }, 'constructor'],
    [{ address: { zip: [] } }, 'address.zip'],
    [{ born: '2023-02-30' }, 'born'],
    [{ born: '2023-02-03T10:00:00Z' }, 'born'],
  ])('%j writes nothing', async (patch, path) => {
    const app = await openForm()
    const result = await edit(patch)
    expect(result).toMatchObject({ code: 'invalid_input', issues: [{ path }] })
    if (path === 'born') expect(result.error).toContain('such as 2030-01-31.')
    expect(app.values).toEqual(ada())
    expect(result).not.toHaveProperty('draftId')
  })

  test('what is still wrong is reported, and nothing of a hidden field', async () => {
    const validate = async () => [{ path: 'tags[0]', message: 'Retired.' }]
    const values = { ...ada(), name: '', password: 'abc' }
    const app = await openForm({ values, model: { validate } })
    const draft = await edit({ age: 1 })
    const issues = [{ path: 'name' }, { path: 'tags.0', message: 'Retired.' }, { path: '' }]
    expect(draft.issues).toMatchObject(issues)
    const refusal = await save(draft)
    expect(refusal).toMatchObject({ code: 'invalid_input', issues })
    expect(JSON.stringify([draft.issues, refusal])).not.toMatch(/abc|password/)
    expect((await app.press()).issues).toContainEqual({ path: 'password', message: 'abc?' })

    Object.assign(values, ada())
    expect(await app.press()).toMatchObject({ issues: [{ path: 'tags.0' }] })
    expect(app.execute).not.toHaveBeenCalled()
  })

  test('the answer has what the form made of the patch', async () => {
    const values = ada()
    const set = async ({ name }) => void (values.name = (await name).toUpperCase())
    await openForm({ values, model: { set } })
    expect((await edit({ name: 'Bo' })).draft.name).toBe('BO')
    expect(hasUnsentEdit()).toBe(false)
  })

  test('only a change to a field with an unseen edit is a conflict', async () => {
    const app = await openForm()
    const { draftId } = await edit()
    typeIn(app, { age: '36', address: { city: 'Paris', zip: 'W1' } })
    const conflict = await edit({ name: 'Bo', address: { city: 'Oslo' } })
    const draft = { ...visible, age: '36', address: { city: 'Paris', zip: 'W1' } }
    expect(conflict).toEqual({ ...failure('conflict'), error: expect.any(String), draftId, draft })
    expect(app.values.name).toBe('Ada')
    expect(await edit({ address: { city: 'Oslo' } })).toHaveProperty('status')

    // A blur has turned the number into text, the same value is no change, and an answer shows all.
    typeIn(app, { age: 36, name: 'Cy', note: 'Mine' })
    expect(await edit({ age: 40, name: 'Cy' })).toHaveProperty('status')
    expect(await edit({ note: 'Yours' })).toHaveProperty('status')
    expect(app.events.filter(({ action }) => action === 'edited')).toHaveLength(2)
  })

  test('a patch sent together with a read has not seen its answer', async () => {
    const host = spyOnHost()
    const app = await openForm()
    typeIn(app, { name: 'Mine' })
    const [[{ execute }]] = host.mock.calls
    const [, second] = await Promise.all([execute({}), execute({ name: 'Bo' })])
    expect(second).toMatchObject(failure('conflict'))
  })

  test('`edited` tells of an edit that is older than the draft', async () => {
    const app = await openForm({ model: { edited: () => ['note'] } })
    const [, note] = await Promise.all([edit({ name: 'Bo' }), edit({ note: 'Yours' })])
    expect(app.values.name).toBe('Bo')
    expect(note).toMatchObject(failure('conflict'))
  })

  test('changes count from when the draft is enabled, and an edit outlasts a pause', async () => {
    const app = openEditor(open, { values: {}, enabled: false })
    await app.set({})
    Object.assign(app.values, ada())
    await app.set({ enabled: true })
    await waitForTool('edit_user')
    expect(hasUnsentEdit()).toBe(false)
    typeIn(app, { note: 'Mine' })
    expect(hasUnsentEdit()).toBe(true)
    await app.set({ enabled: false })
    await app.set({ enabled: true })
    expect(await edit({ note: 'Yours' })).toMatchObject(failure('conflict'))
  })

  test('a change under the confirmation is stale, in a hidden field too', async () => {
    const app = await openForm()
    const result = save(await edit())
    const request = await app.asked.next()
    app.values.password = 'another one'
    request.resolve(true)
    expect(await result).toMatchObject(failure('stale'))
    expect((await result).draft).toEqual(visible)
    expect(app.execute).not.toHaveBeenCalled()
  })

  test("the person's button needs no prepare, and saves one state once", async () => {
    const app = await openForm()
    const saved = { ok: true, value: 'saved' }
    expect(await Promise.all([app.press(), app.press()])).toEqual([saved, saved])
    expect(await app.press()).toEqual({ ok: true, status: 'already_saved' })
    app.values.tags.push('poetry')
    expect(await app.press()).toEqual(saved)
    await app.set({ id: 2 })
    expect(await app.press()).toEqual(saved)
    expect(app.execute).toHaveBeenCalledTimes(3)
  })

  test('a form that the app empties can be filled in alike and sent again', async () => {
    const values = ada()
    const execute = vi.fn(() => void (values.name = ''))
    const app = await openForm({ values, commit: { execute } })
    await app.press()
    values.name = 'Ada'
    expect(await app.press()).toMatchObject({ ok: true })
    expect(execute).toHaveBeenCalledTimes(2)
  })

  test("an agent's read does not cancel the person's commit", async () => {
    const checked = Promise.withResolvers()
    const validate = vi.fn(() => []).mockReturnValueOnce(checked.promise)
    const app = await openForm({ model: { validate } })
    const outcome = app.press()
    await edit()
    checked.resolve([])
    expect(await outcome).toMatchObject({ ok: true })
  })

  test('what the person types during a send is kept from the agent, and can be sent', async () => {
    const execute = gated()
    const app = await openForm({ commit: { execute } })
    await edit({ age: 1 })
    const outcome = app.press()
    const run = await execute.next()
    typeIn(app, { address: { city: 'Paris' } })
    run.resolve()
    await outcome
    expect(run.input.address.city).toBe('London')
    expect(hasUnsentEdit()).toBe(true)
    expect(await edit({ address: { city: 'Oslo' } })).toMatchObject(failure('conflict'))
    void app.press()
    expect((await execute.next()).input.address.city).toBe('Paris')
  })

  test('person and agent retry an unresolved send with one key', async () => {
    const execute = gated()
    const app = await openForm({ commit: { execute } })
    const outcome = app.press()
    const first = await execute.next()
    first.reject(new ToolError('outcome_unknown', 'No reply.'))
    await outcome
    app.values.name = 'Bo'
    await expect.poll(() => app.probe.current.unresolved).toEqual(ada())
    app.values.name = 'Ada'
    const result = save(await edit())
    await app.answer(true)
    const second = await execute.next()
    second.resolve()
    await result
    expect(second.idempotencyKey).toBe(first.idempotencyKey)
    await expect.poll(() => app.probe.current.unresolved).toBeUndefined()
  })

  test('a change of record ends the draft, and a patch under way reads nothing of it', async () => {
    const set = gated()
    const app = await openForm({ model: { set } })
    const draft = await edit()
    const result = edit({ name: 'Bo' })
    const write = await set.next()
    app.values.name = 'Grace'
    await app.set({ id: 2 })
    write.resolve()
    expect(await result).toMatchObject(failure('outcome_unknown'))
    expect(await save(draft)).toMatchObject(failure('stale'))
    expect(hasUnsentEdit()).toBe(false)
  })

  test('discard ends the draft and leaves the form', async () => {
    const app = await openForm()
    const draft = await edit({ name: 'Bo' })
    app.discard()
    expect(await save(draft)).toMatchObject(failure('stale'))
    expect(app.values.name).toBe('Bo')
    expect(hasUnsentEdit()).toBe(false)
  })

  test('with no commit, the person submits', async () => {
    const app = await openForm({ commit: null })
    const answer = await edit({ name: 'Bo' })
    expect(answer).toMatchObject({ status: 'awaiting_person', draft: { name: 'Bo' } })
    expect(answer).not.toHaveProperty('next')
    expect(await toolNames()).toEqual(['edit_user'])
    expect(await app.press()).toMatchObject(failure('unavailable'))
  })

  test('prepare takes `authorize`', async () => {
    const authorize = ({ role }) => role !== 'viewer' || 'Not yours to change.'
    const app = await openForm({ prepare: { name: 'edit_user', description: 'Edits.', authorize } })
    expect(await edit({ role: 'viewer' })).toMatchObject(failure('forbidden'))
    expect(app.values.role).toBe('admin')
  })

  test("only the person's edits are unsent work, until they are saved", async () => {
    const app = await openForm()
    await edit({ name: 'Bo' })
    expect(hasUnsentEdit()).toBe(false)
    typeIn(app, { password: 'another one' })
    await edit()
    expect(hasUnsentEdit()).toBe(true)
    await app.set({ blocksNavigation: false })
    expect(hasUnsentEdit()).toBe(false)
    await app.set({ blocksNavigation: true, element: { current: null } })
    await expect.poll(hasUnsentEdit).toBe(false)
    await app.set({ element: { current: document.body } })
    await expect.poll(hasUnsentEdit).toBe(true)
    await app.press()
    expect(hasUnsentEdit()).toBe(false)
  })

  test('typing the loaded value back after a save is an edit, though the library sees none', async () => {
    const values = ada()
    const edited = () => (values.name === 'Ada' ? [] : ['name'])
    const app = await openForm({ values, model: { edited } })
    typeIn(app, { name: 'Saved' })
    await app.press()
    expect(hasUnsentEdit()).toBe(false)
    typeIn(app, { name: 'Ada' })
    expect(hasUnsentEdit()).toBe(true)
    expect(await edit({ name: 'Over' })).toMatchObject(failure('conflict'))
  })

  test('typing the saved value into a form that the app has emptied is an edit', async () => {
    const values = ada()
    const edited = () => (values.name ? ['name'] : [])
    const execute = () => void (values.name = '')
    const app = await openForm({ values, model: { edited }, commit: { execute } })
    await app.press()
    expect(hasUnsentEdit()).toBe(false)
    typeIn(app, { name: 'Ada' })
    expect(hasUnsentEdit()).toBe(true)
    expect(await edit({ name: 'Over' })).toMatchObject(failure('conflict'))
  })

  test("a draft with no model knows the person's unsent edit too", async () => {
    const probe = {}
    open(() => [refundDraft(probe)])
    await call('prepare', { amount: 1 })
    expect(hasUnsentEdit()).toBe(false)
    probe.current.edit({ amount: 2 })
    expect(hasUnsentEdit()).toBe(true)
  })

  test('a draft with no model names the keys that its schema strips', async () => {
    const Item = z.object({ sku: z.string(), quantity: z.number().default(1) })
    const schema = z.object({
      id: z.string().default(() => crypto.randomUUID()),
      items: z.array(Item),
      note: z.string().optional(),
      extra: z.looseObject({}),
    })
    const probe = {}
    open(() => [refundDraft(probe, {}, { schema })])
    const sent = { items: [{ sku: 'a', qty: 3 }], notes: 'Ring twice', extra: { any: 1 } }
    const { draft, ignored } = await call('prepare', sent)
    expect(ignored).toEqual(['items.0.qty', 'notes'])
    expect(draft).toEqual({ items: [{ sku: 'a' }], extra: { any: 1 } })
    expect(probe.current.values).toEqual(draft)
  })

  test('a coerced boolean is read as it was meant or refused, with a model or without', async () => {
    const schema = z.object({ admin: z.coerce.boolean() })
    const probe = {}
    open(() => [refundDraft(probe, {}, { schema })])
    const { values } = openEditor(open, { schema, fields: undefined, values: { admin: true } })
    for (const name of ['prepare', 'edit_user']) {
      expect(await call(name, { admin: 'no' })).toMatchObject({ issues: [{ path: 'admin' }] })
      expect(await call(name, { admin: 'false' })).toMatchObject({ draft: { admin: false } })
    }
    expect([probe.current.values, values]).toEqual([{ admin: false }, { admin: false }])
  })

  test('a key that the schema renames is not ignored', async () => {
    const Order = z.object({ quantity: z.number().optional() })
    const schema = z.preprocess(({ qty, ...rest }) => ({ quantity: qty, ...rest }), Order)
    open(() => [refundDraft({}, {}, { schema })])
    const answer = await call('prepare', { qty: 3 })
    expect(answer.draft).toEqual({ qty: 3 })
    expect(answer).not.toHaveProperty('ignored')
  })
})
