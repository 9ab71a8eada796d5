// When a draft's commit runs, with which key, and what the person's own one outlasts.
import { ToolError } from '@toolmount/core'
import { forgetCalls } from '@toolmount/core/internal'
import { describe, expect, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import * as z from 'zod'
import { calls } from '../../packages/core/src/call/Call.js'
import { yieldToRender } from '../../packages/core/src/page/wait.js'
import { createContainer } from '../forms/renderForm.js'
import { waitForTool } from '../support/agent.js'
import { scope } from '../support/tree.js'
import { ada, edit, hasUnsentEdit, openEditor, save, typeIn, User } from './modelSupport.js'
import { eachShop, failure, gated, refundDraft } from './support.js'

const SAVED = { ok: true, value: 'saved' }
const ALREADY_SAVED = { ok: true, status: 'already_saved' }
const isVue = () => expect.getState().currentTestName.startsWith('Vue')

/** The agent commits Ada, who is on her way already. */
async function joinAsAgent(app) {
  const countStarted = () => calls.all().filter(({ hasStarted }) => hasStarted).length
  const before = countStarted()
  typeIn(app, { name: 'Ada' })
  const joined = save(await edit())
  await expect.poll(countStarted).toBe(before + 1)
  return { joined }
}

eachShop((open) => {
  async function openForm(options) {
    const app = openEditor(open, options)
    await waitForTool('edit_user')
    return app
  }

  describe('when in doubt, save', () => {
    test('the same values are skipped, until a prepare names one', async () => {
      const app = await openForm()
      app.asked.mockResolvedValue(true)
      expect(await app.press()).toEqual(SAVED)
      expect(await app.press()).toEqual(ALREADY_SAVED)
      expect(await save(await edit())).toEqual(ALREADY_SAVED)
      expect(app.asked).not.toHaveBeenCalled()
      expect(await save(await edit({ name: 'Ada' }))).toBe('saved')
      expect(app.execute).toHaveBeenCalledTimes(2)
    })

    test('a switch that saves itself goes on, off and on, each in turn', async () => {
      const execute = gated()
      const app = await openForm({ commit: { execute } })
      const roles = ['viewer', 'admin', 'viewer']
      const outcomes = roles.map((role) => (typeIn(app, { role }), app.press()))
      for (const [at, role] of roles.entries()) {
        const run = await execute.next()
        await yieldToRender()
        expect([run.input.role, execute.mock.calls.length]).toEqual([role, at + 1])
        run.resolve('saved')
      }
      expect(await Promise.all(outcomes)).toEqual([SAVED, SAVED, SAVED])
      expect(hasUnsentEdit()).toBe(false)
    })

    test('a save from a reopened form waits for the one that closed it', async () => {
      const execute = gated()
      const settings = { commit: { execute }, resetKey: crypto.randomUUID() }
      const closed = await openForm(settings)
      void closed.press()
      const first = await execute.next()
      closed.unmount()

      const app = await openForm(settings)
      typeIn(app, { name: 'Bo' })
      const outcome = app.press()
      for (let round = 0; round < 5; round++) await yieldToRender()
      expect(execute).toHaveBeenCalledOnce()
      first.resolve('saved')
      ;(await execute.next()).resolve('saved')
      expect(await outcome).toEqual(SAVED)
    })

    test('a late reply to a hung save leaves the value that is typed back an edit', async () => {
      const execute = gated()
      const app = await openForm({ commit: { execute } })
      vi.useFakeTimers({ toFake: ['Date'] })
      const hung = app.press()
      const first = await execute.next()
      vi.setSystemTime(Date.now() + 31_000)
      typeIn(app, { name: 'Bo' })
      const later = app.press()
      const second = await execute.next()
      first.resolve('saved')
      await hung
      typeIn(app, { name: 'Ada' })
      expect(hasUnsentEdit()).toBe(true)
      second.resolve('saved')
      await later
    })

    describe('with Ada on her way and Bo waiting', () => {
      async function queueTwo() {
        const execute = gated()
        const settings = { commit: { execute }, resetKey: crypto.randomUUID() }
        const app = await openForm(settings)
        void app.press()
        const first = await execute.next()
        typeIn(app, { name: 'Bo' })
        const outcome = app.press()
        async function finish(lastOutcome) {
          execute.mockReturnValue('saved')
          first.resolve('saved')
          expect(await Promise.all([outcome, lastOutcome])).toEqual([SAVED, SAVED])
          return execute.mock.calls.map(([{ name }]) => name)
        }
        return { app, settings, first, finish }
      }

      test("the person's last save stays, though an agent's commit joins the first", async () => {
        const { app, finish } = await queueTwo()
        const { joined } = await joinAsAgent(app)
        expect(await finish(app.press())).toEqual(['Ada', 'Bo', 'Ada'])
        expect(await joined).toBe('saved')
      })

      test("the agent's success makes no press skip while Bo is on his way", async () => {
        const { app, first } = await queueTwo()
        const { joined } = await joinAsAgent(app)
        first.resolve('saved')
        const second = await app.execute.next()
        await joined
        const outcome = app.press()
        app.execute.mockReturnValue('saved')
        second.resolve('saved')
        expect(await outcome).toEqual(SAVED)
      })

      test('the last save stays in a form that was opened anew', async () => {
        const { app, settings, finish } = await queueTwo()
        app.unmount()
        const reopened = await openForm({ ...settings, values: { ...ada(), name: 'Cy' } })
        const outcome = reopened.press()
        await yieldToRender()
        expect(await finish(outcome)).toEqual(['Ada', 'Bo', 'Cy'])
      })
    })

    test("an agent's commit joins no run that a later save has replaced", async () => {
      const execute = gated()
      const settings = { commit: { execute }, resetKey: crypto.randomUUID() }
      const closed = await openForm(settings)
      closed.asked.mockResolvedValue(true)
      void save(await edit({ name: 'Ada' }))
      await execute.next()
      closed.unmount()
      const app = await openForm({ ...settings, values: { ...ada(), name: 'Bo' } })
      app.asked.mockResolvedValue(true)
      void app.press()
      await execute.next()
      await edit()
      expect(await save(await edit({ name: 'Ada' }))).toMatchObject(failure('busy'))
    })

    test('what an agent reads during a save of other values is not saved by that', async () => {
      const execute = gated()
      const app = await openForm({ commit: { execute } })
      app.asked.mockResolvedValue(true)
      await edit()
      const outcome = app.press()
      const run = await execute.next()
      typeIn(app, { name: 'Bo' })
      const read = await edit()
      execute.mockReturnValue('saved')
      run.resolve('saved')
      await outcome
      expect(await save(read)).toBe('saved')
      expect(execute.mock.lastCall[0].name).toBe('Bo')
    })

    test('a refetch keeps the saved value as an edit, since the record now holds another', async () => {
      let report
      const subscribe = (given) => ((report = given), () => {})
      const app = await openForm({ model: { subscribe, edited: () => ['name'] } })
      await app.press()
      report('load')
      expect(await app.press()).toEqual(SAVED)
    })

    test.each([
      ['the person', (app) => typeIn(app, { name: 'Ada' })],
      ['the app', (app) => (app.values.name = 'Ada'), true],
    ])(
      "a refetch brings a colleague's value, and %s sets the saved one",
      async (_, set, renders) => {
        const app = await openForm()
        await app.press()
        app.values.name = 'Colleague'
        if (renders) await app.set({ blocksNavigation: true })
        await Promise.resolve()
        set(app)
        expect(await app.press()).toEqual(SAVED)
      },
    )

    test.each([
      ['Blob', () => new Blob(['a'])],
      ['File', () => new File(['a'], 'a.txt', { lastModified: 1 })],
    ])('only a %s changes', async (_, create) => {
      const schema = User.extend({ photo: z.instanceof(Blob) })
      const app = await openForm({ schema, values: { ...ada(), photo: create() } })
      await app.press()
      expect(await app.press()).toEqual(ALREADY_SAVED)
      app.values.photo = create()
      expect(await app.press()).toEqual(SAVED)
    })

    test("a double click saves once, though the app resets the form to the server's reply", async () => {
      const values = { ...ada(), name: ' Bo ' }
      const execute = vi.fn(() => void (values.name = 'Bo'))
      const app = await openForm({ values, commit: { execute } })
      const button = createContainer().appendChild(document.createElement('button'))
      const outcomes = []
      button.append('Save')
      button.onclick = () => outcomes.push(app.press())
      await userEvent.dblClick(button, { delay: 100 })
      expect(await Promise.all(outcomes)).toMatchObject([{ ok: true }, { ok: true }])
      expect(execute).toHaveBeenCalledOnce()
    })
  })

  describe('keys', () => {
    /** Loses the reply to "red", and saves "blue". */
    async function loseRedAndSaveBlue({ empties, ...options } = {}) {
      const values = { ...ada(), name: '' }
      const keys = []
      function execute(_, { idempotencyKey }) {
        if (keys.push(idempotencyKey) === 1) throw new ToolError('outcome_unknown', 'No reply.')
        if (empties) values.name = ''
      }
      const settings = { values, commit: { execute }, resetKey: crypto.randomUUID(), ...options }
      const app = await openForm(settings)
      for (const name of ['red', 'blue']) {
        typeIn(app, { name })
        await app.press()
      }
      return { app, keys, settings }
    }

    test.each(['at once', 'after a remount'])(
      "a record's editor saves red anew %s, and still warns",
      async (when) => {
        const { app: first, keys, settings } = await loseRedAndSaveBlue()
        if (when !== 'at once') first.unmount()
        const app = when === 'at once' ? first : await openForm(settings)
        const result = save(await edit({ name: 'red' }))
        const request = await app.asked.next()
        expect(request.input.retry).toBe(true)
        request.resolve(true)
        await result
        expect(new Set(keys).size).toBe(3)

        app.asked.mockResolvedValue(true)
        await save(await edit({ name: 'blue' }))
        await save(await edit({ name: 'red' }))
        expect(app.asked.mock.lastCall[0]).not.toHaveProperty('retry')
      },
    )

    test.each([
      ['as its reply comes', false],
      ['at the press', true],
    ])(
      'red that is typed while blue is on its way keeps its key, as the form may empty %s',
      async (_, empties) => {
        const execute = gated()
        const values = { ...ada(), name: '' }
        const app = await openForm({ values, commit: { execute }, resetKey: crypto.randomUUID() })
        async function send(name) {
          typeIn(app, { name })
          const outcome = app.press()
          if (empties) values.name = ''
          await yieldToRender()
          return { outcome }
        }
        const lost = await send('red')
        ;(await execute.next()).reject(new ToolError('outcome_unknown', 'No reply.'))
        await lost.outcome
        await send('blue')
        const { outcome } = await send('red')
        for (let runs = 0; runs < 2; runs++) (await execute.next()).resolve('saved')
        expect(await outcome).toEqual(SAVED)
        const keys = execute.mock.calls.map(([, { idempotencyKey }]) => idempotencyKey)
        expect(new Set(keys).size).toBe(2)
      },
    )

    test('a form that is typed in during each send may be a payment, and keeps the first key', async () => {
      const execute = gated()
      const app = await openForm({ commit: { execute }, resetKey: crypto.randomUUID() })
      async function send(name, end) {
        typeIn(app, { name })
        const outcome = app.press()
        const run = await execute.next()
        typeIn(app, { note: `After ${name}` })
        await yieldToRender()
        typeIn(app, { note: 'Founder' })
        await yieldToRender()
        end(run)
        await outcome
        return run.idempotencyKey
      }
      const first = await send('red', (run) => run.reject(new Error('No reply.')))
      await send('blue', (run) => run.resolve())
      expect(await send('red', (run) => run.resolve())).toBe(first)
    })

    test.each([
      ['that empties after a send', { empties: true }],
      ['with no `resetKey`', { resetKey: undefined }],
    ])('a form %s keeps the first key', async (_, options) => {
      forgetCalls()
      const { app, keys } = await loseRedAndSaveBlue(options)
      typeIn(app, { name: 'red' })
      await app.press()
      expect(keys[2]).toBe(keys[0])
    })
  })

  describe('validation', () => {
    test("the form shows its errors for the person's commit, and not for an agent's", async () => {
      const showErrors = vi.fn()
      const app = await openForm({ values: { ...ada(), name: '' }, model: { showErrors } })
      expect(await save(await edit())).toMatchObject(failure('invalid_input'))
      expect(showErrors).not.toHaveBeenCalled()
      expect(await app.press()).toMatchObject(failure('invalid_input'))
      expect(showErrors).toHaveBeenCalledOnce()
    })

    test("an emptied widget's null is absent, unless the schema takes it", async () => {
      const emptied = { born: null, manager: null, address: { city: 'Oslo', zip: null } }
      const app = await openForm({ values: { ...ada(), ...emptied } })
      expect(await edit({ age: 1 })).not.toHaveProperty('issues')
      await app.press()
      const saved = { ...ada(), age: 1, manager: null, address: { city: 'Oslo' } }
      expect(app.execute.mock.calls[0][0]).toStrictEqual(saved)
      app.values.age = null
      expect(await app.press()).toMatchObject({ issues: [{ path: 'age' }] })
    })
  })

  describe("the person's commit", () => {
    const start = { account: 'a', open: true, shown: true, id: 1, location: '/orders/1' }

    function pressWhileVerifying() {
      const [probe, verify, execute] = [{}, gated(), vi.fn()]
      const view = ({ account, open, shown, id }) => {
        const commit = {
          confirm: () => ({ title: 'Refund', verify }),
          execute: (values) => execute(id, values),
        }
        const draft = refundDraft(probe, commit, { resetKey: id, route: '/orders/:id' })
        return [
          scope({ resetKey: account }, [scope({ modal: true, enabled: open }, [shown && draft])]),
        ]
      }
      const app = open(view, { state: start })
      const { edit, commit, discard } = probe.current
      edit({ amount: 5 })
      return { ...app, edit, discard, verify, execute, outcome: commit() }
    }

    test.each([
      ['an unmount', (app) => app.set({ shown: false })],
      ['a closed dialog', (app) => app.set({ open: false })],
      ['a change of page', (app) => app.set({ location: '/' })],
      ['a change of URL', () => history.pushState(null, '', '?tab=2')],
      ['an edit', (app) => app.edit({ amount: 6 })],
      ['a discard', (app) => app.discard()],
    ])('sends what was pressed, in spite of %s', async (_, change) => {
      const app = pressWhileVerifying()
      await change(app)
      ;(await app.verify.next()).resolve('passkey')
      expect(await app.outcome).toMatchObject({ ok: true })
      expect(app.execute.mock.calls).toEqual([[1, { amount: 500 }]])
    })

    test('is stopped by a change of account', async () => {
      const app = pressWhileVerifying()
      await app.verify.next()
      await app.set({ shown: false })
      await app.set({ account: 'b' })
      expect(await app.outcome).toMatchObject(failure('cancelled'))
      expect(app.execute).not.toHaveBeenCalled()
    })

    test.each([{ id: 2 }, { location: '/orders/2' }])(
      'never runs on the next record, %j',
      async (next) => {
        const app = pressWhileVerifying()
        const prompt = await app.verify.next()
        await app.set(next)
        prompt.resolve('passkey')
        expect(await app.outcome).toMatchObject(isVue() ? failure('cancelled') : { ok: true })
        expect(app.execute.mock.calls).toEqual(isVue() ? [] : [[1, { amount: 500 }]])
      },
    )

    test('runs afresh after 30 s, though an agent has joined the hung run', async () => {
      const execute = gated()
      const app = await openForm({ commit: { execute } })
      vi.useFakeTimers({ toFake: ['Date'] })
      void app.press()
      const first = await execute.next()
      vi.setSystemTime(Date.now() + 29_000)
      const { joined } = await joinAsAgent(app)
      vi.setSystemTime(Date.now() + 2000)
      execute.mockReturnValue('saved')
      expect(await app.press()).toEqual(SAVED)
      first.resolve('saved')
      await joined
    })

    test('that waits its turn gives each save before it 30 s from its start', async () => {
      const execute = gated()
      const app = await openForm({ commit: { execute } })
      vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] })
      for (const name of ['Bo', 'Cy', 'Di']) {
        typeIn(app, { name })
        void app.press()
      }
      await execute.next()
      await vi.advanceTimersByTimeAsync(31_000)
      await execute.next()
      await vi.advanceTimersByTimeAsync(28_000)
      expect(execute).toHaveBeenCalledTimes(2)
      await vi.advanceTimersByTimeAsync(3000)
      expect((await execute.next()).input.name).toBe('Di')
    })

    test('has no time limit, and after 30 s another runs afresh with its key', async () => {
      const execute = gated()
      const app = await openForm({ commit: { execute } })
      vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] })
      const upload = app.press()
      const first = await execute.next()
      await vi.advanceTimersByTimeAsync(29_000)
      const shared = app.press()
      await vi.advanceTimersByTimeAsync(600_000)
      expect([first.signal.aborted, execute.mock.calls.length]).toEqual([false, 1])
      void app.press()
      const second = await execute.next()
      expect(second.idempotencyKey).toBe(first.idempotencyKey)
      first.resolve('saved')
      second.resolve('saved')
      expect([await upload, await shared]).toEqual([SAVED, SAVED])
    })

    test("saves nothing more if an agent's commit has saved its values meanwhile", async () => {
      const [verify, execute] = [gated(), vi.fn()]
      const confirm = () => ({ title: 'Save', verify })
      const commit = { name: 'save_user', description: 'Saves.', confirm, execute }
      const app = await openForm()
      await app.set({ commit })
      const draft = await edit({ name: 'Bo' })
      const outcome = app.press()
      await verify.next()
      const result = save(draft)
      await app.answer(true)
      ;(await verify.next()).resolve('passkey')
      await result
      expect(await outcome).toEqual(ALREADY_SAVED)
      expect(execute).toHaveBeenCalledOnce()
    })

    test('sends an `edit` that the model shows only after a render', async () => {
      const values = ada()
      const set = (patch) => queueMicrotask(() => Object.assign(values, patch))
      const app = await openForm({ values, model: { set } })
      app.probe.current.edit({ name: 'Bo' })
      await app.press()
      expect(app.execute.mock.calls[0][0].name).toBe('Bo')
      expect(hasUnsentEdit()).toBe(false)
    })
  })
})
