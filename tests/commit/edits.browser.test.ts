// Whose edit a change to a model is, and what that keeps an agent from doing.
import { createPageAgent } from '@toolmount/core'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { cdp, userEvent } from 'vitest/browser'
import { calls } from '../../packages/core/src/call/Call.js'
import { yieldToRender } from '../../packages/core/src/page/wait.js'
import { control, createContainer } from '../forms/renderForm.js'
import { call, expectLog, waitForTool } from '../support/agent.js'
import { navigation } from '../support/tree.js'
import {
  ada,
  edit,
  hasUnsentEdit,
  openEditor,
  pressElsewhere,
  save,
  typeIn,
} from './modelSupport.js'
import { eachShop, failure, gated } from './support.js'

const slowly = () => yieldToRender().then(() => [])
const blank = () => ({ ...ada(), name: '', note: '' })

/** Gives the model an input for each of `fields`. With `on: 'blur'` they hold their text back. */
function showInputs(app, fields, { on = 'input', attributes = '' } = {}) {
  const form = createContainer().appendChild(document.createElement('form'))
  const inputs = fields.map((name) => `<input name="${name}" ${attributes}>`)
  form.innerHTML = `${inputs.join('')}<button>Save</button>`
  const render = () => fields.forEach((name) => (control(name).value = app.values[name] ?? ''))
  for (const name of fields) {
    control(name).addEventListener(on, ({ target }) => (app.values[name] = target.value))
  }
  form.addEventListener('submit', (event) => event.preventDefault())
  app.written.mockImplementation((patch) => render(Object.assign(app.values, patch)))
  render()
  return form
}

eachShop((open) => {
  async function openForm(options) {
    const reports = []
    const subscribe = (report) => (reports.push(report), () => reports.splice(0))
    const app = openEditor(open, { ...options, model: { subscribe, ...options?.model } })
    if (options?.enabled !== false) await waitForTool('edit_user')
    return Object.assign(app, { report: (event) => reports.forEach((report) => report(event)) })
  }

  describe("what is not the person's edit", () => {
    test('a record that loads into an untouched form', async () => {
      const app = await openForm({ values: {} })
      Object.assign(app.values, ada())
      expect(hasUnsentEdit()).toBe(false)
      expect(await edit({ name: 'Bo' })).toHaveProperty('status')
    })

    test('one that loaded before their first press', async () => {
      const app = await openForm({ values: {} })
      Object.assign(app.values, ada())
      await pressElsewhere()
      expect(hasUnsentEdit()).toBe(false)
    })

    test('one that loads after a press, but only if the model says so', async () => {
      const app = await openForm({ values: {} })
      await pressElsewhere()
      Object.assign(app.values, ada())
      expect(hasUnsentEdit()).toBe(true)
      app.report('load')
      expect(hasUnsentEdit()).toBe(false)
    })

    test('a refetch, beside the edit that `edited` names', async () => {
      const edited = []
      const app = await openForm({ model: { edited: () => edited } })
      await pressElsewhere()
      app.values.name = 'Refetched'
      expect(hasUnsentEdit()).toBe(false)
      edited.push('note')
      typeIn(app, { note: 'Mine' })
      app.report('load')
      expect(hasUnsentEdit()).toBe(true)
    })

    test('a box that a library unticks as it mounts', async () => {
      const app = await openForm()
      await pressElsewhere()
      app.values.active = false
      expect(hasUnsentEdit()).toBe(false)
    })

    test("what an agent's patch sets off in other fields", async () => {
      const values = ada()
      const set = (patch) => Object.assign(values, patch, { note: `Aged ${patch.age}` })
      await openForm({ values, model: { set } })
      await pressElsewhere()
      await edit({ age: 40 })
      expect(hasUnsentEdit()).toBe(false)
      expect(await edit({ note: 'Yours' })).toHaveProperty('status')
    })

    test.each([
      ['at once', () => {}],
      ['though they pressed something meanwhile', pressElsewhere],
    ])("the app's reset after a save, %s", async (_, meanwhile) => {
      const execute = gated()
      const app = await openForm({ values: blank(), commit: { execute } })
      typeIn(app, { name: 'Bo' })
      const outcome = app.press()
      const run = await execute.next()
      await meanwhile()
      Object.assign(app.values, blank())
      run.resolve()
      await outcome
      expect(hasUnsentEdit()).toBe(false)
      app.values.note = 'From the reply'
      expect(hasUnsentEdit()).toBe(false)
    })

    test.each([
      ['`enabled` turns on', { enabled: false }, { enabled: true }],
      ['another record opens', {}, { id: 2 }],
    ])("a dialog's reset by the press with which %s", async (_, closed, reopened) => {
      const app = await openForm({ values: blank() })
      typeIn(app, { name: 'Bo' })
      await app.press()
      await app.set(closed)
      typeIn(app, { ...blank(), note: 'Template' })
      await app.set(reopened)
      await yieldToRender()
      expect(hasUnsentEdit()).toBe(false)
      expect(await edit({ name: 'Cy' })).toHaveProperty('status')
      expect(await app.press()).toMatchObject({ ok: true })
    })
  })

  test('while a draft stands, any change is a conflict, whoever made it', async () => {
    const app = await openForm()
    await edit()
    app.values.name = 'Refetched'
    expect(hasUnsentEdit()).toBe(false)
    const conflict = await edit({ name: 'Bo' })
    expect(conflict).toMatchObject({ code: 'conflict', draft: { name: 'Refetched' } })
    expect(conflict.error).not.toContain('person')
  })

  test('the old value, typed back during a slow save, is an edit', async () => {
    const [execute, values] = [gated(), ada()]
    const edited = () => (values.name === 'Ada' ? [] : ['name'])
    const app = await openForm({ values, model: { edited }, commit: { execute } })
    typeIn(app, { name: 'Bo' })
    const outcome = app.press()
    const run = await execute.next()
    typeIn(app, { name: 'Ada' })
    expect(hasUnsentEdit()).toBe(true)
    run.resolve()
    await outcome
    expect(hasUnsentEdit()).toBe(true)
    expect(await edit({ name: 'Over' })).toMatchObject(failure('conflict'))
  })

  test("so is the library's default, typed over an edit, though the form never showed it", async () => {
    const [execute, values] = [gated(), ada()]
    const edited = () => (values.name === 'Default' ? [] : ['name'])
    const app = await openForm({ values, model: { edited }, commit: { execute } })
    typeIn(app, { name: 'Bo' })
    const outcome = app.press()
    const run = await execute.next()
    typeIn(app, { name: 'Default' })
    await yieldToRender()
    run.resolve()
    await outcome
    expect(hasUnsentEdit()).toBe(true)
  })

  test('the old value stays an edit while neither its save nor the one before has succeeded', async () => {
    const execute = () => ({ ok: false, code: 'outcome_unknown', error: 'No reply.' })
    const app = await openForm({ commit: { execute } })
    for (const name of ['Bo', 'Ada']) {
      typeIn(app, { name })
      expect(await app.press()).toMatchObject(failure('outcome_unknown'))
    }
    expect(hasUnsentEdit()).toBe(true)
  })

  test("a slow patch's value is theirs if they type over it and then back", async () => {
    const set = gated()
    const app = await openForm({ model: { set } })
    const answer = edit({ name: 'Bo' })
    const write = await set.next()
    for (const name of ['Cy', 'Bo']) typeIn(app, { name })
    write.resolve()
    await answer
    expect(hasUnsentEdit()).toBe(true)
  })

  test('an edit that the person undoes is none', async () => {
    const app = await openForm()
    typeIn(app, { name: 'Bo' })
    typeIn(app, { name: 'Ada' })
    expect(hasUnsentEdit()).toBe(false)
  })

  test('a change while the focus is in a frame is theirs', async () => {
    const app = await openForm()
    createContainer().appendChild(document.createElement('iframe')).focus()
    app.values.note = 'Rich text'
    expect(hasUnsentEdit()).toBe(true)
  })

  test('`editedByPerson` follows the ledger, and renders only when it flips', async () => {
    const app = await openForm()
    const isEdited = () => app.probe.current.editedByPerson
    expect(isEdited()).toBe(false)
    typeIn(app, { name: 'B' })
    await expect.poll(isEdited).toBe(true)
    await yieldToRender()
    const { renders } = app
    typeIn(app, { name: 'Bo' })
    await yieldToRender()
    await edit()
    expect([isEdited(), app.renders]).toEqual([true, renders])
    await edit({ age: 1 })
    expect(isEdited()).toBe(false)
    typeIn(app, { name: 'Bob' })
    await expect.poll(isEdited).toBe(true)
    await app.press()
    await expect.poll(isEdited).toBe(false)
  })

  describe("the app's own submit", () => {
    async function openAndType(options) {
      const app = await openForm(options)
      const form = showInputs(app, ['name'])
      await userEvent.fill(control('name'), 'Bo')
      expect(hasUnsentEdit()).toBe(true)
      return Object.assign(app, { form })
    }
    const submit = async (form) => {
      await userEvent.click(form.querySelector('button'))
      await yieldToRender()
    }

    test('lifts the block, until the next edit', async () => {
      const app = await openAndType({ commit: null })
      const navigate = vi.fn((path) => history.pushState(null, '', path))
      open(() => [navigation({ navigate, pages: [{ path: '/away', description: 'Away.' }] })])
      expect(await call('open_page', { path: '/away' })).toMatchObject(failure('conflict'))
      await submit(app.form)
      expect(await call('open_page', { path: '/away' })).toMatchObject({ path: '/away' })
      await userEvent.fill(control('name'), 'Ada')
      expect(hasUnsentEdit()).toBe(true)
    })

    test('is also heard from the model, and never makes a commit skip', async () => {
      const app = await openAndType()
      app.report('submit')
      await expect.poll(hasUnsentEdit).toBe(false)
      expect(await app.press()).toEqual({ ok: true, value: 'saved' })
    })

    test.each([
      ['its rules refuse it', { validate: () => [{ path: 'name', message: 'Taken.' }] }, () => {}],
      ['a field is marked as invalid', {}, () => (control('name').ariaInvalid = 'true')],
      ['the commit that it calls fails', {}, (app) => app.press()],
      ['it calls one while the rules still run', { validate: slowly }, (app) => app.press()],
    ])('changes nothing if %s', async (_, model, onSubmit) => {
      const execute = () => Promise.reject(new Error('Down.'))
      const app = await openAndType({ model, commit: { execute } })
      app.form.addEventListener('submit', () => void Promise.resolve().then(() => onSubmit(app)))
      await submit(app.form)
      await yieldToRender()
      expect(hasUnsentEdit()).toBe(true)
    })

    test('of another form changes nothing', async () => {
      await openAndType()
      await submit(showInputs({ values: {}, written: vi.fn() }, ['search']))
      expect(hasUnsentEdit()).toBe(true)
    })
  })

  describe('typing', () => {
    test("held-back text is in the agent's commit, and only that blurs", async () => {
      const app = await openForm()
      showInputs(app, ['name', 'note'], { on: 'blur' })
      await userEvent.fill(control('note'), '')
      await userEvent.keyboard('Mine')
      const draft = await edit({ name: 'Bo' })
      control('note').value = 'Mine'
      expect(await edit({ note: 'Yours' })).toMatchObject(failure('conflict'))
      expect(app.values.note).toBe('Founder')

      const result = save(draft)
      await app.answer(true)
      expect(await result).toBe('saved')
      expect(app.execute.mock.calls[0][0]).toMatchObject({ name: 'Bo', note: 'Mine' })
      expect(document.activeElement).toBe(control('note'))
    })

    test('a patch waits for an input method, and is then a conflict for that field', async () => {
      const app = await openForm()
      showInputs(app, ['name'], { on: 'compositionend' })
      await userEvent.fill(control('name'), '')
      const composing = { text: 'にほ', selectionStart: 2, selectionEnd: 2 }
      await cdp().send('Input.imeSetComposition', composing)
      expect(await edit()).toHaveProperty('status')
      const result = edit({ name: 'Paris' })
      await expect.poll(() => calls.to('edit_user')).toHaveLength(1)
      await yieldToRender()
      await cdp().send('Input.insertText', { text: '日本' })
      expect(await result).toMatchObject({ code: 'conflict', draft: { name: '日本' } })
      expect(control('name').value).toBe('日本')
    })
  })

  describe('a patch and the inputs', () => {
    test.each(['disabled', 'readonly'])('one that is %s is refused', async (attributes) => {
      const app = await openForm()
      showInputs(app, ['name'], { attributes })
      const refusal = await edit({ name: 'Bo', age: 1 })
      expect(refusal).toMatchObject({ code: 'invalid_input', issues: [{ path: 'name' }] })
      expect(app.values).toEqual(ada())
    })

    test("a picker's read-only input is open, and `inputOf` finds one with no name", async () => {
      const inputOf = (path) => (path === 'address.city' ? control('city').parentElement : null)
      const app = await openForm({ model: { inputOf } })
      showInputs(app, ['name'], { attributes: 'readonly role="combobox"' })
      createContainer().innerHTML = '<input name="city" disabled>'
      expect(await edit({ name: 'Bo' })).toHaveProperty('status')
      expect((await edit({ address: { city: 'Oslo' } })).issues).toMatchObject([
        { path: 'address.city' },
      ])
    })

    test('a field that the patch reveals is set again, and one that refuses is an issue', async () => {
      const values = ada()
      function set({ age, ...patch }) {
        Object.assign(values, patch, patch.role && { note: '' })
      }
      await openForm({ values, model: { set } })
      const answer = await edit({ role: 'viewer', note: 'Why', age: 1 })
      expect(answer.draft).toMatchObject({ role: 'viewer', note: 'Why', age: 36 })
      expect(answer.issues).toEqual([{ path: 'age', message: expect.stringContaining('not take') }])
    })

    test('a widget that does not show its patch causes a warning', async () => {
      const warn = expectLog('warn')
      const app = await openForm()
      showInputs(app, ['name'])
      await edit({ name: 'Bo' })
      await edit({ clearFields: ['note'] })
      expect(warn).not.toHaveBeenCalled()
      const name = `edit_${crypto.randomUUID().slice(0, 8)}`
      await app.set({ prepare: { name, description: 'Edits.' } })
      await call(name, { role: 'viewer' })
      expect(warn.mock.calls.join()).toMatch(/changed role in the model.*defaultValue/)
    })
  })

  test("the agent's value, picked by the person after a reset in mid-patch, is their edit", async () => {
    const values = ada()
    const rendered = gated()
    const set = (patch) => Object.assign(values, patch) && rendered()
    const app = await openForm({ values, model: { set } })
    const result = edit({ role: 'viewer' })
    const render = await rendered.next()
    values.role = 'admin'
    app.report('load')
    typeIn(app, { role: 'viewer' })
    render.resolve()
    await result
    expect(hasUnsentEdit()).toBe(true)
  })

  test("what one agent has been shown of the person's edit, another has not", async () => {
    const app = await openForm()
    const other = createPageAgent({ registry: app.registry })
    onTestFinished(() => other.dispose())
    await edit()
    expect(await other.call('edit_user', { age: 40 })).toHaveProperty('draftId')
    typeIn(app, { name: 'Mine' })
    expect(await edit({ name: 'Bo' })).toMatchObject(failure('conflict'))
    expect(await other.call('edit_user', { name: 'Cy' })).toMatchObject(failure('conflict'))
    expect(app.values.name).toBe('Mine')
  })

  describe('another record', () => {
    test("the last record's value is an edit in the next, in a field that came along", async () => {
      const app = await openForm()
      typeIn(app, { role: 'viewer' })
      await app.press()
      typeIn(app, { role: 'admin' })
      await yieldToRender()
      await app.set({ id: 2 })
      typeIn(app, { role: 'viewer' })
      expect(hasUnsentEdit()).toBe(true)
    })

    test.each([
      ["the person's", (app) => typeIn(app, { password: 'for Ada only' })],
      ["the agent's", () => edit({ note: 'For Ada only' })],
    ])('is not saved with %s unsent edit of the last one', async (_, change) => {
      const app = await openForm()
      await change(app)
      await yieldToRender()
      app.values.name = 'Grace'
      await app.set({ id: 2 })
      const refusal = { code: 'conflict', error: expect.stringContaining('another record') }
      expect(await app.press()).toMatchObject(refusal)
      // The first answer about another record may only be that it is another.
      await edit()
      const answer = await save(await edit())
      expect(answer).toMatchObject(refusal)
      expect(JSON.stringify(answer)).not.toContain('password')
      expect(hasUnsentEdit()).toBe(false)

      Object.assign(app.values, ada(), { name: 'Grace' })
      expect(await app.press()).toMatchObject({ ok: true })
      expect(app.execute).toHaveBeenCalledOnce()
    })

    test('and back again, the edit is at home', async () => {
      const app = await openForm()
      typeIn(app, { name: 'Bo' })
      await yieldToRender()
      await app.set({ id: 2 })
      await app.set({ id: 1 })
      await yieldToRender()
      expect(hasUnsentEdit()).toBe(true)
      expect(await app.press()).toMatchObject({ ok: true })
    })

    test('a new record that gets its id while it is saved has no such edit', async () => {
      const execute = gated()
      const app = await openForm({ commit: { execute } })
      typeIn(app, { name: 'Bo' })
      void app.press()
      const run = await execute.next()
      await app.set({ id: 2 })
      run.resolve()
      void app.press()
      expect((await execute.next()).input.name).toBe('Bo')
    })
  })
})
