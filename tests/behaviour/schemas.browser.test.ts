import { createRegistry } from '@toolmount/core'
import { fromZod } from '@toolmount/core/zod'
import { toStandardJsonSchema } from '@valibot/to-json-schema'
import { type } from 'arktype'
import * as v from 'valibot'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import * as z from 'zod'
import * as mini from 'zod/mini'
import * as z3 from 'zod/v3'
import { call, expectLog, spyOnHost, waitForTool } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { status, tool } from '../support/tree.js'

const classic = (z) =>
  z.object({
    query: z.string(),
    limit: z.number().int().positive().default(10),
    tags: z.array(z.string()).optional(),
    status: z.enum(['open', 'closed']).optional(),
    note: z.string().optional(),
  })

const search = {
  'zod 4': classic(z),
  'zod 4 through fromZod': fromZod(classic(z)),
  'zod 3': fromZod(classic(z3)),
  'a function': () => classic(z),
  'zod/mini': fromZod(
    mini.object({
      query: mini.string(),
      limit: mini._default(mini.int().check(mini.positive()), 10),
      tags: mini.optional(mini.array(mini.string())),
      status: mini.optional(mini.enum(['open', 'closed'])),
      note: mini.optional(mini.string()),
    }),
  ),
  Valibot: toStandardJsonSchema(
    v.object({
      query: v.pipe(v.string(), v.trim()),
      limit: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)), 10),
      tags: v.optional(v.array(v.string())),
      status: v.optional(v.picklist(['open', 'closed'])),
      note: v.optional(v.string()),
    }),
  ),
  ArkType: type({
    query: 'string',
    limit: 'number.integer > 0 = 10',
    'tags?': 'string[]',
    'status?': "'open' | 'closed'",
    'note?': 'string',
  }),
  'JSON Schema': Object.freeze({
    type: 'object',
    properties: {
      query: { type: 'string' },
      limit: { type: 'integer', minimum: 1, default: 10 },
      tags: { type: 'array', items: { type: 'string' } },
      status: { enum: ['open', 'closed'] },
      note: { type: 'string' },
    },
    required: ['query'],
    additionalProperties: false,
  }),
}

const dated = {
  'zod 4': z.object({ at: z.date().optional() }),
  'zod 3': fromZod(z3.object({ at: z3.date().optional() })),
  'zod/mini': fromZod(mini.object({ at: mini.optional(mini.date()) })),
  Valibot: toStandardJsonSchema(v.object({ at: v.optional(v.date()) })),
  ArkType: type({ 'at?': 'Date' }),
}

eachBinding((mount) => {
  function offer(inputSchema, options) {
    const execute = vi.fn((input) => input)
    mount(() => [tool({ name: 'probe', description: 'Echoes.', inputSchema, execute, ...options })])
    return execute
  }
  const shown = async () => (await waitForTool('probe')).inputSchema

  describe.each(Object.entries(search))('%s', (_, schema) => {
    test('the agent is shown the full input side', async () => {
      offer(schema)
      const json = await shown()
      expect(json).toMatchObject({ type: 'object', required: ['query'] })
      expect(json.properties.limit).toMatchObject({ type: 'integer', default: 10 })
      expect(Object.keys(json.properties).sort()).toEqual([
        'limit',
        'note',
        'query',
        'status',
        'tags',
      ])
      expect(JSON.stringify(json)).not.toMatch(/\$schema|9007199254740991/)
    })

    test('default: the handler gets it', async () => {
      offer(schema)
      expect(await call('probe', { query: 'a' })).toEqual({ query: 'a', limit: 10 })
    })

    test("model's spelling is repaired", async () => {
      offer(schema)
      const sent = { query: '10', limit: '10', tags: '["a"]', status: 'OPEN', note: null }
      expect(await call('probe', sent)).toEqual({
        query: '10',
        limit: 10,
        tags: ['a'],
        status: 'open',
      })
    })

    test.each([
      ['a wrong type', { query: 'a', tags: ['a', 5] }, 'tags.1', /string/],
      ['a missing field', {}, 'query', /string|required|query/i],
      ['an unknown enum value', { query: 'a', status: 'lost' }, 'status', /open/],
      ['a value out of range', { query: 'a', limit: -5000 }, 'limit', /0|1|positive/],
      ['an empty string for a number', { query: 'a', limit: '' }, 'limit', /number|integer/],
      ['a decimal comma', { query: 'a', limit: '1,5' }, 'limit', /number|integer/],
      ['a list for the arguments', ['a'], '', /object/],
    ])('no validation: %s is refused with its path', async (_, input, path, expected) => {
      const execute = offer(schema)
      const result = await call('probe', input)
      expect(result).toMatchObject({ ok: false, code: 'invalid_input' })
      expect(result.issues[0]).toEqual({ path, message: expect.stringMatching(expected) })
      expect(new Set(result.issues.map((issue) => issue.path)).size).toBe(1)
      expect(result.error).toContain(path)
      expect(execute).not.toHaveBeenCalled()
    })
  })

  test.each(Object.entries(dated))(
    '%s: a date is text to the agent, a Date to the handler',
    async (_, schema) => {
      const execute = offer(schema)
      expect((await shown()).properties.at).toEqual({ type: 'string', format: 'date-time' })
      await call('probe', { at: '2030-01-31T10:30:00+01:00' })
      expect(execute.mock.calls[0][0]).toEqual({ at: new Date('2030-01-31T09:30:00Z') })
      for (const at of ['2030-01-31', '2030-02-30T00:00:00Z', '01/02/2030']) {
        expect((await call('probe', { at })).issues).toEqual([
          { path: 'at', message: expect.stringContaining('with an offset') },
        ])
      }
    },
  )

  test('a render that changes only a refinement is checked against the new one', async () => {
    const host = spyOnHost()
    const upTo = (most) => z.object({ amount: z.number().refine((amount) => amount <= most) })
    const app = mount(
      ({ most }) => [
        tool({ name: 'probe', description: 'Echoes.', inputSchema: upTo(most), execute() {} }),
      ],
      { state: { most: 100 } },
    )
    await shown()
    await app.set({ most: 10 })
    expect(await call('probe', { amount: 50 })).toMatchObject({ code: 'invalid_input' })
    expect(host).toHaveBeenCalledOnce()
  })

  test('a refinement goes and comes back when a schema is swapped for its own JSON', async () => {
    const refined = z.object({ amount: z.number().refine((amount) => amount <= 10) })
    const plain = structuredClone(z.toJSONSchema(refined, { io: 'input' }))
    const app = mount(
      ({ isPlain }) => [
        tool({
          name: 'probe',
          description: 'Echoes.',
          inputSchema: isPlain ? plain : refined,
          execute() {},
        }),
      ],
      { state: { isPlain: false } },
    )
    await shown()
    await app.set({ isPlain: true })
    expect(await call('probe', { amount: 50 })).toEqual({ ok: true })
    await app.set({ isPlain: false })
    expect(await call('probe', { amount: 50 })).toMatchObject({ code: 'invalid_input' })
  })

  test('input that repair leaves as it is gets one validation', async () => {
    const isFree = vi.fn(() => false)
    offer(z.object({ name: z.string().refine(isFree) }))
    expect(await call('probe', { name: 'ana' })).toMatchObject({ code: 'invalid_input' })
    expect(isFree).toHaveBeenCalledOnce()
  })

  test('a generated default is not shown, and causes no churn', async () => {
    const host = spyOnHost()
    const app = mount(() => [
      tool({
        name: 'probe',
        description: 'Echoes.',
        inputSchema: z.object({
          id: z.string().default(() => crypto.randomUUID()),
          at: z.number().default(Date.now),
          sort: z.string().default('newest'),
        }),
        execute: (input) => input,
      }),
    ])
    expect((await shown()).properties).toEqual({
      id: { type: 'string' },
      at: { type: 'number' },
      sort: { type: 'string', default: 'newest' },
    })
    await app.set({ again: true })
    expect((await call('probe')).id).toHaveLength(36)
    expect(host).toHaveBeenCalledOnce()
  })

  test.each([
    z.object({ limit: z.union([z.number(), z.literal('all')]) }),
    fromZod(z3.object({ limit: z3.union([z3.number(), z3.literal('all')]) })),
    { properties: { limit: { oneOf: [{ type: 'number' }, { const: 'all' }] } } },
    { properties: { limit: { anyOf: [{ type: 'number' }, { const: 'all' }] } } },
  ])('a union that nothing fits names its choices (%#)', async (schema) => {
    offer(schema)
    const { issues } = await call('probe', { limit: 'x' })
    expect(issues[0]).toEqual({ path: 'limit', message: expect.stringContaining('number') })
    expect(JSON.stringify(issues)).toContain('all')
  })

  test('no schema is an empty object schema', async () => {
    offer(undefined)
    expect(await shown()).toEqual({ type: 'object', properties: {} })
  })

  test('a root union is an object, and a transform shows what it takes', async () => {
    const cents = z.string().transform((euros) => Number(euros) * 100)
    offer(z.union([z.object({ euros: cents }), z.object({ id: z.number() })]))
    expect(await shown()).toEqual({
      type: 'object',
      description: 'Send one of: {euros} or {id}.',
      properties: { euros: { type: 'string' }, id: { type: 'number' } },
    })
    expect(await call('probe', {})).toMatchObject({ code: 'invalid_input' })
    expect(await call('probe', { euros: '12' })).toEqual({ euros: 1200 })
  })

  test.each([z.void(), fromZod(z3.void()), toStandardJsonSchema(v.void()), type('undefined')])(
    'a schema that takes nothing takes {} (%#)',
    async (schema) => {
      const execute = offer(schema)
      expect(await shown()).toEqual({ type: 'object', properties: {} })
      expect(await call('probe', {})).toEqual({ ok: true })
      expect(execute.mock.calls[0][0]).toBeUndefined()
    },
  )

  test('a schema from an OpenAPI document is listed, and its null arrives', async () => {
    offer({
      properties: {
        state: { type: 'string', enum: ['open'], nullable: true },
        owner: { allOf: [{ $ref: '#user' }], nullable: true },
        size: { type: 'number', nullable: true },
        sort: { enum: ['asc', 'desc'] },
        note: { type: 'string', default: null },
      },
      components: { schemas: { User: { $anchor: 'user', type: 'object' } } },
    })
    expect(JSON.stringify(await shown())).not.toMatch(/nullable|\$ref|components/)
    expect(await call('probe', { state: null, owner: null, size: 'null', sort: '' })).toEqual({
      state: null,
      owner: null,
      size: null,
    })
  })

  test('reused parts are inlined, and fields named like keywords stay', async () => {
    const address = z.object({ city: z.string() }).meta({ id: `Address${Math.random()}` })
    offer(z.object({ from: address, to: address, definitions: z.string(), $ref: z.string() }))
    const { properties, $defs } = await shown()
    expect(properties.to.properties).toEqual({ city: { type: 'string' } })
    expect(Object.keys(properties)).toEqual(['from', 'to', 'definitions', '$ref'])
    expect($defs).toBeUndefined()
  })

  const node4 = z.object({ n: z.number(), next: z.lazy(() => node4).optional() })
  const node3 = z3.object({ n: z3.number(), next: z3.lazy(() => node3).optional() })
  test.each([node4, fromZod(node3)])(
    'recursion is cut short for the agent but checked in full',
    async (schema) => {
      offer(schema)
      expect(JSON.stringify(await shown())).not.toContain('$ref')
      const chain = (length, n) => (length ? { n: 0, next: chain(length - 1, n) } : { n })
      expect(await call('probe', chain(9, '7'))).toEqual(chain(9, 7))
      expect((await call('probe', chain(9, 'x'))).issues[0].path).toBe(`${'next.'.repeat(9)}n`)
    },
  )

  test.each([
    ['zod 3', z3.object({}), 'fromZod'],
    ['zod/mini', mini.object({}), 'fromZod'],
    ['Valibot', v.object({}), 'toStandardJsonSchema'],
    ['a bare shape', { amount: z.number() }, 'z.object'],
    ['a string schema', z.string(), 'must be an object'],
    ['a dangling reference', { properties: { a: { $ref: '#/$defs/a' } } }, 'Inline it'],
  ])(
    'wrong converter: %s is an error that names the tool and the fix',
    async (_, inputSchema, fix) => {
      expectLog('error')
      const probe = {}
      mount(() => [
        tool({ name: 'probe', description: 'Echoes.', inputSchema, execute() {} }),
        status('probe', probe),
      ])
      await expect.poll(() => probe.current.error?.message).toContain(fix)
      expect(probe.current.error.message).toContain('"probe"')
      expect(probe.current.registered).toBe(false)
    },
  )

  test('an output schema strips, checks, and admits the failure shape', async () => {
    const host = spyOnHost()
    offer(undefined, { outputSchema: z.object({ id: z.number() }) })
    expect(await call('probe', { id: 1, secret: 'x' })).toEqual({ id: 1 })
    expect(await call('probe', { id: 'x' })).toMatchObject({
      code: 'invalid_output',
      issues: [{ path: 'id' }],
    })
    expect(host.mock.calls[0][0].outputSchema).toMatchObject({
      type: 'object',
      anyOf: [{ required: ['id'] }, { required: ['ok'] }],
    })
  })
})

test.each([
  z.object({ rows: z.array(z.object({ ids: z.array(z.number()) })) }),
  { properties: { rows: { items: { properties: { ids: { items: { type: 'number' } } } } } } },
])('a list of 250,000 wrong items is repaired or refused (%#)', async (schema) => {
  const controller = new AbortController()
  onTestFinished(() => controller.abort())
  const execute = ({ rows }) => rows[0].ids.reduce((sum, id) => sum + id)
  createRegistry().register(
    { name: 'probe', description: 'Adds.', inputSchema: schema, execute },
    { signal: controller.signal },
  )
  const listOf = (id) => ({ rows: [{ ids: Array(250_000).fill(id) }] })
  expect(await call('probe', listOf('1'))).toBe(250_000)
  expect(await call('probe', listOf('x'))).toMatchObject({ code: 'invalid_input' })
})
