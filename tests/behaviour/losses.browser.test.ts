// Input that a schema would take and then lose, and output that it does not declare.
import { createPageAgent } from '@toolmount/core'
import { fromZod } from '@toolmount/core/zod'
import { toStandardJsonSchema } from '@valibot/to-json-schema'
import { type } from 'arktype'
import * as v from 'valibot'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import * as z from 'zod'
import * as z3 from 'zod/v3'
import { call, waitForTool } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { tool } from '../support/tree.js'

const purge = (z) =>
  z.object({
    olderThanDays: z.number().default(0),
    rules: z.array(z.object({ keepLast: z.number().default(0) })).optional(),
  })

const stripping = {
  'zod 4': purge(z),
  'zod 3': fromZod(purge(z3)),
  'zod with a transform': purge(z).transform(({ olderThanDays, rules }) => ({
    olderThanDays,
    rules,
  })),
  Valibot: toStandardJsonSchema(
    v.object({
      olderThanDays: v.optional(v.number(), 0),
      rules: v.optional(v.array(v.object({ keepLast: v.optional(v.number(), 0) }))),
    }),
  ),
}
const passingOn = {
  ArkType: type({
    olderThanDays: 'number = 0',
    'rules?': type({ keepLast: 'number = 0' }).array(),
  }),
  'JSON Schema': structuredClone(z.toJSONSchema(purge(z), { io: 'input' })),
}

eachBinding((mount) => {
  function offer(inputSchema, options) {
    const execute = vi.fn((input) => input)
    mount(() => [tool({ name: 'probe', description: 'Echoes.', inputSchema, execute, ...options })])
    return execute
  }
  const refusedPaths = async (input) => (await call('probe', input)).issues?.map(({ path }) => path)

  test.each(Object.entries({ ...stripping, ...passingOn }))(
    '%s: a key in another case is repaired, at any depth',
    async (_, schema) => {
      offer(schema)
      const meant = { olderThanDays: 90, rules: [{ keepLast: 2 }] }
      expect(await call('probe', { older_than_days: 90, rules: [{ 'keep-last': 2 }] })).toEqual(
        meant,
      )
      expect(await call('probe', { OlderThanDays: '90', Rules: '[{"keep_last":"2"}]' })).toEqual(
        meant,
      )
    },
  )

  test.each(Object.entries(stripping))(
    '%s: a key that would be stripped is refused, with those that exist',
    async (_, schema) => {
      const execute = offer(schema)
      expect(await call('probe', { days: 90, rules: [{ keep: 2 }] })).toMatchObject({
        code: 'invalid_input',
        issues: [
          { path: 'days', message: expect.stringContaining('olderThanDays, rules') },
          { path: 'rules.0.keep', message: expect.stringContaining('keepLast') },
        ],
      })
      expect(execute).not.toHaveBeenCalled()
    },
  )

  test('a key is not repaired into one that was sent too, or where it has two readings', async () => {
    const id = z.number().optional()
    offer(z.object({ userId: id, user_id: id, pageSize: id }))
    expect(await refusedPaths({ page_size: 1, pageSize: 2 })).toEqual(['page_size'])
    expect(await refusedPaths({ page_size: 1, PageSize: 2 })).toEqual(['PageSize'])
    expect(await refusedPaths({ USERID: 1 })).toEqual(['USERID'])
  })

  test('a key that the schema passes on, or reads before it strips, is left alone', async () => {
    const Order = z.object({
      quantity: z.number(),
      extra: z.looseObject({ aB: z.int().optional() }),
    })
    offer(z.preprocess(({ qty, ...rest }) => ({ quantity: qty, ...rest }), Order))
    expect(await call('probe', { qty: 3, extra: { a_b: 1 } })).toEqual({
      quantity: 3,
      extra: { a_b: 1 },
    })
  })

  test("another choice's field is refused, unless it is only filled in with nothing", async () => {
    offer(
      z.discriminatedUnion('kind', [
        z.object({ kind: z.literal('card'), last4: z.string() }),
        z.object({ kind: z.literal('cash') }),
      ]),
    )
    expect(await refusedPaths({ kind: 'cash', last4: '1234' })).toEqual(['last4'])
    expect(await call('probe', { kind: 'cash', last4: null })).toEqual({ kind: 'cash' })
    expect(await call('probe', { kind: 'card', last4: '1' })).toEqual({ kind: 'card', last4: '1' })
  })

  describe.each([
    ['zod 4', z, (schema) => schema],
    ['zod 3', z3, fromZod],
  ])('coercion in %s', (_, z, adapt) => {
    const schema = adapt(
      z
        .object({
          force: z.coerce.boolean(),
          size: z.coerce.number(),
          since: z.coerce.date(),
          limit: z.number().catch(5),
        })
        .partial(),
    )

    test('text is read as it was meant', async () => {
      offer(schema)
      expect(await call('probe', { force: 'false', size: '2', limit: '9' })).toEqual({
        force: false,
        size: 2,
        limit: 9,
      })
      expect(
        await call('probe', { force: 'False', size: null, since: '2030-01-31', limit: 1 }),
      ).toEqual({
        force: false,
        since: '2030-01-31T00:00:00.000Z',
        limit: 1,
      })
    })

    test('text with no sound reading is refused', async () => {
      offer(schema)
      expect(await refusedPaths({ force: 'no', size: '', since: '01/02/2030' })).toEqual([
        'force',
        'size',
        'since',
      ])
      expect(await refusedPaths({ size: '9007199254740993' })).toEqual(['size'])
    })
  })

  test('an unsafe integer is refused at any depth of text', async () => {
    const execute = offer(
      z.object({ ids: z.array(z.number()).optional(), row: z.looseObject({}).optional() }),
    )
    expect(await refusedPaths({ ids: '[9007199254740993]' })).toEqual(['ids'])
    expect(await refusedPaths({ row: '{"a":[{"id":-9.1e15}]}' })).toEqual(['row'])

    const agent = createPageAgent()
    onTestFinished(() => agent.dispose())
    await waitForTool('probe')
    expect(await agent.call('probe', '{"ids":[9007199254740993]}')).toMatchObject({
      code: 'invalid_input',
    })
    expect(execute).not.toHaveBeenCalled()
    expect(await call('probe', { row: '{"id":"9007199254740993","n":9007199254740991}' })).toEqual({
      row: { id: '9007199254740993', n: 9007199254740991 },
    })
  })

  const user = { type: 'object', properties: { name: { type: 'string' } } }
  const closed = { ...user, additionalProperties: false }
  const ana = { name: 'Ana', passwordHash: 'x' }
  const kinds = (extra) => ({
    oneOf: [
      { properties: { kind: { const: 'a' }, name: {} }, ...extra },
      { properties: { kind: { const: 'b' }, passwordHash: {} }, ...extra },
    ],
  })
  test.each([
    ['an object', user, ana, { name: 'Ana' }],
    ['a closed object', closed, ana, { name: 'Ana' }],
    [
      'a list, through a reference',
      { items: { $ref: '#/$defs/user' }, $defs: { user } },
      [ana],
      [{ name: 'Ana' }],
    ],
    [
      'an intersection',
      { allOf: [user, { properties: { id: {} } }] },
      { ...ana, id: 1 },
      { name: 'Ana', id: 1 },
    ],
    ['the choice that fits', kinds(), { ...ana, kind: 'a' }, { name: 'Ana', kind: 'a' }],
    [
      'closed choices',
      kinds({ additionalProperties: false }),
      { ...ana, kind: 'a' },
      { name: 'Ana', kind: 'a' },
    ],
    ['a record', { additionalProperties: user }, { a: ana }, { a: { name: 'Ana' } }],
    [
      'a pattern',
      { ...user, patternProperties: { '^x': {} } },
      { ...ana, x1: 1 },
      { name: 'Ana', x1: 1 },
    ],
    ['an open object', { ...user, additionalProperties: true }, ana, ana],
    ['an object with no properties', { type: 'object' }, ana, ana],
  ])(
    'a plain output schema keeps only what it declares: %s',
    async (_, outputSchema, value, shown) => {
      offer(undefined, { outputSchema, execute: () => value })
      expect(await call('probe')).toEqual(shown)
    },
  )

  test('a plain output schema still refuses a wrong value', async () => {
    offer(undefined, { outputSchema: closed, execute: () => ({ ...ana, name: 5 }) })
    expect(await call('probe')).toMatchObject({
      code: 'invalid_output',
      issues: [{ path: 'name' }],
    })
  })
})
