// How a patch is laid over a model, and how much of the model an agent sees.
import { describe, expect, test } from 'vitest'
import * as z from 'zod'
import { call, waitForTool } from '../support/agent.js'
import { ada, edit, FIELDS, openEditor, save } from './modelSupport.js'
import { eachShop, failure, refundDraft } from './support.js'

const Order = z.object({
  owner: z.object({ name: z.string(), flat: z.string().optional() }),
  gift: z
    .object({ to: z.string(), card: z.string().nullable(), wrap: z.string().optional() })
    .optional(),
  payment: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('bank'), iban: z.string(), holder: z.string() }),
    z.object({ kind: z.literal('cash'), tip: z.number() }),
  ]),
  lines: z.array(z.object({ id: z.number().optional(), sku: z.string() })),
})

const order = () => ({
  internal: '§ top',
  owner: { name: 'Ada', flat: '2b', taxId: '§ tax' },
  payment: { kind: 'bank', iban: 'NO93', holder: 'Ada' },
  lines: [
    { id: 0, sku: 'tea', cost: '§ 1' },
    { sku: 'jam', cost: '§ 2' },
  ],
})

eachShop((open) => {
  const openOrder = (options) =>
    openEditor(open, { schema: Order, fields: undefined, values: order(), ...options })

  describe('null and clearFields', () => {
    test('null for every field is a read, as OpenAI’s strict mode sends it', async () => {
      const app = openEditor(open)
      const nulls = Object.fromEntries([...FIELDS, 'clearFields'].map((field) => [field, null]))
      const { draftId } = await edit(nulls)
      expect(await edit({ ...nulls, address: { city: null, zip: null } })).toMatchObject({
        draftId,
      })
      await edit({ ...nulls, age: 1 })
      expect(app.values).toEqual({ ...ada(), age: 1 })
    })

    test('an optional field is removed, and a nullable one set to null', async () => {
      const app = openEditor(open)
      await edit({ clearFields: ['note', 'manager', 'address.zip'], note: null })
      const cleared = { note: undefined, manager: null, address: { city: 'London' } }
      expect(app.written.mock.calls).toStrictEqual([[cleared]])
    })

    test.each([
      [{ clearFields: ['name'] }, 'name'],
      [{ clearFields: ['address.city'] }, 'address.city'],
      [{ clearFields: ['password'] }, 'password'],
      [{ clearFields: ['address.nothing'] }, 'address.nothing'],
      [{ clearFields: ['tags.0'] }, 'tags.0'],
      [{ clearFields: ['note'], note: 'Both' }, 'note'],
      [{ clearFields: [1] }, 'clearFields'],
    ])('%j writes nothing', async (patch, path) => {
      const app = openEditor(open)
      expect(await edit(patch)).toMatchObject({ code: 'invalid_input', issues: [{ path }] })
      expect(app.values).toEqual(ada())
    })
  })

  describe('merging', () => {
    test('an object is merged, so its schema requires nothing; a row is whole', async () => {
      const app = openOrder()
      const { properties } = (await waitForTool('edit_user')).inputSchema
      expect(JSON.stringify([properties.owner, properties.payment])).not.toContain('required')
      expect(properties.lines.items.required).toEqual(['sku'])
      await edit({ owner: { name: 'Bo' }, payment: { kind: 'bank', holder: 'Bo', tip: null } })
      expect(app.values.owner).toEqual({ ...order().owner, name: 'Bo' })
      expect(app.values.payment).toEqual({ ...order().payment, holder: 'Bo' })
    })

    test('an object whose discriminator changes is replaced', async () => {
      const app = openOrder()
      expect(await edit({ payment: { kind: 'cash' } })).toMatchObject(failure('invalid_input'))
      await edit({ payment: { kind: 'cash', tip: 2, iban: null } })
      expect(app.values.payment).toStrictEqual({ kind: 'cash', tip: 2 })
    })

    test('a new object keeps only the nulls that it needs', async () => {
      const app = openOrder()
      await edit({ gift: { to: null, card: null, wrap: null } })
      expect(app.values).toEqual(order())
      await edit({ gift: { to: 'Bo', card: null, wrap: null } })
      expect(app.values.gift).toStrictEqual({ to: 'Bo', card: null })
    })

    test('a fault beside the patched key is reported, and refuses nothing', async () => {
      openOrder({ values: { ...order(), owner: {} } })
      const answer = await edit({ owner: { flat: '3' } })
      expect(answer).toMatchObject({ status: 'draft_ready', issues: [{ path: 'owner.name' }] })
    })
  })

  describe('what the agent sees', () => {
    test('no key that the schema lacks, at any depth, and a patch keeps them', async () => {
      class Owner {
        name = 'Ada'
        taxId = '§ tax'
      }
      const app = openOrder({ values: { ...order(), owner: new Owner() } })
      expect(JSON.stringify(await edit())).not.toContain('§')
      expect(await edit({ owner: { taxId: 'mine' } })).toMatchObject(failure('invalid_input'))
      await edit({ owner: { name: 'Bo' }, lines: [{ sku: 'jam' }, { id: 0, sku: 'chai' }] })
      expect(app.values.owner).toEqual({ name: 'Bo', taxId: '§ tax' })
      expect(app.values.lines).toEqual([order().lines[1], { id: 0, sku: 'chai', cost: '§ 1' }])
    })

    test('rows with unseen values can be added to or dropped, but not both at once', async () => {
      const app = openOrder()
      const tea = { id: 0, sku: 'tea' }
      expect(await edit({ lines: [tea, { sku: 'honey' }] })).toMatchObject(failure('invalid_input'))
      await edit({ lines: [tea] })
      await edit({ lines: [tea, { sku: 'honey' }] })
      expect(app.values.lines).toEqual([order().lines[0], { sku: 'honey' }])
    })

    test('the same holds with no model', async () => {
      const probe = {}
      open(() => [refundDraft(probe, {}, { schema: Order })])
      probe.current.edit(order())
      const { draft } = await call('prepare', {
        owner: { name: 'Bo' },
        payment: order().payment,
        lines: [],
      })
      expect(JSON.stringify(draft)).not.toContain('§')
      await call('prepare', { ...draft, owner: { name: 'Bo' } })
      expect(probe.current.values).toEqual({ ...order(), owner: { name: 'Bo', taxId: '§ tax' } })
    })

    test.each([
      ['as it is', (record) => record],
      ['in a Response', (record) => Response.json(record)],
      ['wrapped', (record) => ({ data: record })],
    ])('nor those of the saved record that `execute` returns %s', async (_, wrap) => {
      const execute = () => wrap({ ...order(), version: 2 })
      const app = openOrder({ fields: ['owner', 'lines'], commit: { execute } })
      app.asked.mockResolvedValue(true)
      const answer = await save(await edit())
      expect(answer.data ?? answer).toEqual({
        owner: { name: 'Ada', flat: '2b' },
        lines: [{ id: 0, sku: 'tea' }, { sku: 'jam' }],
        version: 2,
      })
    })
  })
})
