// A draft keeps secrets from the agent unless `fields` names them, and never erases one.
import { describe, expect, test } from 'vitest'
import * as z from 'zod'
import { call, waitForTool } from '../support/agent.js'
import { edit, openEditor, save } from './modelSupport.js'
import { eachShop, failure, refundDraft } from './support.js'

const quoted = z.string().refine((text) => text.length > 5, { error: ({ input }) => `${input}?` })
const Login = z.object({ host: z.string(), password: quoted })
const Account = z.object({
  name: z.string(),
  newPassword: quoted,
  word: z.string().meta({ format: 'password' }).optional(),
  digits: z.string().meta({ autocomplete: 'billing cc-number' }).optional(),
  showPassword: z.boolean().optional(),
  smtp: Login,
  mirrors: z.array(Login.extend({ id: z.number().optional() })),
  env: z.record(z.string(), z.string()),
})

const account = () => ({
  name: 'Ada',
  newPassword: '§ of her own',
  word: '§',
  digits: '§',
  showPassword: true,
  smtp: { host: 'mail', password: '§ for mail' },
  mirrors: [
    { id: 1, host: 'one', password: '§ for one' },
    { host: 'two', password: '§ for two' },
  ],
  env: { REGION: 'eu', API_KEY: '§' },
})

const visible = {
  name: 'Ada',
  showPassword: true,
  smtp: { host: 'mail' },
  mirrors: [{ id: 1, host: 'one' }, { host: 'two' }],
  env: { REGION: 'eu' },
}

const SECRET = /§|newPassword|"password|"word|digits/
const NEEDS_PERSON = [{ path: '', message: expect.stringContaining('needs the person') }]
const shownSchema = async (name) => (await waitForTool(name)).inputSchema

eachShop((open) => {
  describe('over a model', () => {
    const openAccount = (options) =>
      openEditor(open, { schema: Account, fields: undefined, values: account(), ...options })

    test('they are in no schema, answer, conflict or issue', async () => {
      const app = openAccount()
      app.values.newPassword = app.values.smtp.password = '§'
      const read = await edit()
      expect(read).toMatchObject({ issues: NEEDS_PERSON })
      expect(read.draft).toEqual(visible)
      app.values.name = 'Ada L'
      const answers = [
        await edit({ name: 'Eve' }),
        await save({ draftId: 'old' }),
        await save(read),
      ]
      expect(answers.map(({ code }) => code)).toEqual(['conflict', 'stale', 'invalid_input'])
      expect(JSON.stringify([await shownSchema('edit_user'), read, answers])).not.toMatch(SECRET)
    })

    test('a patch cannot set one, and keeps those beside what it sets', async () => {
      const app = openAccount()
      for (const patch of [
        { newPassword: 'mine now' },
        { smtp: { host: 'a', password: 'mine now' } },
      ])
        expect(await edit(patch)).toMatchObject(failure('invalid_input'))
      await edit({
        smtp: { host: 'new' },
        mirrors: [{ host: 'two' }, { id: 1, host: 'uno' }],
        clearFields: ['env.REGION'],
      })
      expect(app.values).toEqual({
        ...account(),
        smtp: { host: 'new', password: '§ for mail' },
        mirrors: [account().mirrors[1], { id: 1, host: 'uno', password: '§ for one' }],
        env: { API_KEY: '§' },
      })
    })

    test('a change to a row with no id is refused, since its secret would be lost', async () => {
      const app = openAccount()
      const refusal = await edit({ mirrors: [{ id: 1, host: 'one' }, { host: 'dos' }] })
      expect(refusal).toMatchObject({ code: 'invalid_input', issues: [{ path: 'mirrors' }] })
      expect(app.values).toEqual(account())
    })

    test('`fields` names one, and a nested one by its path', async () => {
      openAccount({ fields: ['newPassword', 'smtp', 'smtp.password', 'mirrors'] })
      const { properties } = await shownSchema('edit_user')
      expect(Object.keys(properties.smtp.properties)).toEqual(['host', 'password'])
      expect(Object.keys(properties.mirrors.items.properties)).toEqual(['host', 'id'])
      const patch = { newPassword: 'chosen', smtp: { host: 'mail', password: 'chosen' } }
      expect((await edit(patch)).draft).toEqual({ ...patch, mirrors: visible.mirrors })
    })
  })

  describe('with no model', () => {
    const plain = {
      $ref: '#/$defs/payment',
      $defs: {
        payment: {
          type: 'object',
          properties: { amount: { type: 'number' }, pin: { type: 'string', minLength: 4 } },
          required: ['amount', 'pin'],
          additionalProperties: false,
        },
      },
    }
    const openDraft = (options) => {
      const probe = {}
      return Object.assign(
        open(() => [refundDraft(probe, {}, options)]),
        { probe },
      )
    }

    test('they are in no schema, answer or conflict, and a prepare keeps them', async () => {
      const { probe } = openDraft({ schema: Account })
      const schema = await shownSchema('prepare')
      probe.current.edit(account())
      const conflict = await call('prepare', visible)
      expect(conflict.draft).toEqual(visible)
      const prepared = await call('prepare', { ...visible, name: 'Eve' })
      const stale = await call('send', { draftId: 'old' })
      expect(stale.draft).toEqual({ ...visible, name: 'Eve' })
      expect(JSON.stringify([schema, conflict, prepared, stale])).not.toMatch(SECRET)
      expect(probe.current.values).toEqual({ ...account(), name: 'Eve' })
    })

    test.each([
      ['zod', z.object({ amount: z.number(), pin: z.string().min(4) })],
      ['plain JSON Schema', plain],
    ])('%s: a required one is left to the person', async (_, schema) => {
      const app = openDraft({ schema })
      const { properties, required } = await shownSchema('prepare')
      expect([Object.keys(properties), required]).toEqual([['amount'], ['amount']])
      expect(await call('prepare', {})).toMatchObject({ issues: [{ path: 'amount' }], ok: false })
      const prepared = await call('prepare', { amount: '5', pin: '0000' })
      expect(prepared).toMatchObject({ ignored: ['pin'], issues: NEEDS_PERSON })
      expect(app.probe.current.values).toEqual({ amount: 5 })
      const send = () => call('send', { draftId: prepared.draftId })
      expect(await send()).toMatchObject({ code: 'invalid_input', issues: NEEDS_PERSON })

      app.probe.current.edit({ pin: '1234' })
      const sent = send()
      await app.answer(true)
      // `execute` returns what it got.
      expect(await sent).toEqual({ amount: 5 })
    })

    test('`fields` names one', async () => {
      openDraft({ schema: plain, fields: ['amount', 'pin'] })
      const values = { amount: 5, pin: '1234' }
      expect((await call('prepare', values)).draft).toEqual(values)
    })
  })
})
