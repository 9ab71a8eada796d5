import { toStandardJsonSchema } from '@valibot/to-json-schema'
import { Ajv2020 } from 'ajv/dist/2020.js'
import { type } from 'arktype'
import * as v from 'valibot'
import { describe, expect, test, vi } from 'vitest'
import * as z from 'zod'
import * as z3 from 'zod/v3'
import { lintTools } from '../src/lint/lintTools.js'
import { publishInput, publishOutput } from '../src/schema/publishSchema.js'
import { toJsonSchema } from '../src/schema/toJsonSchema.js'
import { validate } from '../src/schema/validate.js'
import { fromZod } from '../src/zod.js'

const ajv = new Ajv2020({ strict: false })
const lengthOf = (json) => JSON.stringify(json).length
const published = (field) => publishInput({ properties: { field } }).properties.field

function linkedTypes(count) {
  const names = Array.from({ length: count }, (_, index) => `t${index}`)
  const links = Object.fromEntries(names.map((name) => [name, { $ref: `#/$defs/${name}` }]))
  const linked = { type: 'object', properties: { id: { type: 'number' }, ...links } }
  return { ...linked, $defs: Object.fromEntries(names.map((name) => [name, linked])) }
}

describe('size', () => {
  test.each([6, 10, 30])('%i linked types are cut to fit, and validated in full', async (count) => {
    const source = linkedTypes(count)
    const json = publishInput(source)
    expect(lengthOf(json)).toBeGreaterThan(30_000)
    expect(lengthOf(json)).toBeLessThanOrEqual(32_768)
    expect(lengthOf(publishOutput(source))).toBeLessThanOrEqual(32_768)
    const chain = (depth) => (depth ? { t1: chain(depth - 1) } : { id: 'x' })
    expect((await validate(source, chain(20))).issues[0].path).toBe(`${'t1.'.repeat(20)}id`)
  })

  test('the deepest parts go first', () => {
    const { t9 } = publishInput(linkedTypes(10)).properties
    expect(t9.properties.t8.properties.id).toEqual({ type: 'number' })
    expect(t9.properties.t8.properties.t7).toEqual({ type: 'object' })
  })

  test('types that double at each level are cut, though none is recursive', () => {
    const link = (index) => ({ $ref: `#/$defs/${index}` })
    const $defs = Array.from({ length: 60 }, (_, at) => ({
      properties: { a: link(at + 1), b: link(at + 1) },
    }))
    const json = publishInput({ ...link(0), $defs: { ...$defs, 60: {} } })
    expect(lengthOf(json)).toBeLessThanOrEqual(32_768)
  })

  test('a source that is itself larger keeps its content, and lint says so', () => {
    const city = { enum: Array.from({ length: 4000 }, (_, index) => `city ${index}`) }
    const inputSchema = publishInput({
      properties: { city: { $ref: '#/$defs/city' } },
      $defs: { city },
    })
    expect(inputSchema.properties.city).toEqual(city)
    const findings = lintTools([{ name: 'get_city', description: 'Read it.', inputSchema }])
    expect(findings.map(({ rule }) => rule)).toContain('schema-length')
  })

  test('a constant schema is converted once, and a changed one again', () => {
    const schema = fromZod(z.object({ id: z.number() }))
    const convert = vi.spyOn(schema['~standard'].jsonSchema, 'input')
    expect(publishInput(schema)).toBe(publishInput(schema))
    toJsonSchema(schema, 'input')
    expect(convert).toHaveBeenCalledOnce()

    const plain = { properties: { size: { enum: ['s'] } } }
    const before = publishInput(plain)
    expect(publishInput(plain)).toBe(before)
    plain.properties.size.enum.push('m')
    expect(publishInput(plain).properties.size.enum).toEqual(['s', 'm'])
    expect(before.properties.size.enum).toEqual(['s'])
  })
})

describe('the root is one flat object', () => {
  const payment = (lib) => [
    lib.object({ kind: lib.literal('card'), sum: lib.number(), last4: lib.string() }),
    lib.object({ kind: lib.literal('cash'), sum: lib.number() }),
  ]

  test.each([
    z.discriminatedUnion('kind', payment(z)),
    fromZod(z3.discriminatedUnion('kind', payment(z3))),
    toStandardJsonSchema(v.variant('kind', payment(v))),
  ])('for a discriminated union (%#)', (schema) => {
    expect(publishInput(schema)).toEqual({
      type: 'object',
      description: 'Send one of: {kind: "card", sum, last4} or {kind: "cash", sum}.',
      properties: {
        kind: expect.objectContaining({ enum: ['card', 'cash'] }),
        sum: { type: 'number' },
        last4: { type: 'string' },
      },
      required: ['kind', 'sum'],
    })
    expect(validate(schema, { kind: 'card', sum: 1 }).issues[0].path).toBe('last4')
  })

  test('for an intersection', () => {
    const base = { properties: { id: { type: 'number' } }, required: ['id'] }
    const more = { properties: { id: { minimum: 1 }, note: { type: 'string' } } }
    expect(publishInput({ allOf: [{ $ref: '#/$defs/base' }, more], $defs: { base } })).toEqual({
      type: 'object',
      properties: { id: { type: 'number', minimum: 1 }, note: { type: 'string' } },
      required: ['id'],
    })
  })

  test('for a choice of required fields', () => {
    const properties = { id: { type: 'number' }, name: { type: 'string' } }
    expect(
      publishInput({ properties, anyOf: [{ required: ['id'] }, { required: ['name'] }] }),
    ).toEqual({
      type: 'object',
      description: 'Send one of: {id} or {name}.',
      properties,
    })
  })

  test('for a nullable object', () => {
    const json = publishInput(z.object({ id: z.number() }).nullable())
    expect(json).toEqual({
      type: 'object',
      properties: { id: { type: 'number' } },
      required: ['id'],
    })
  })
})

test('a recursive list that is cut has items', () => {
  const list = { type: 'array', items: { $ref: '#/properties/field' } }
  let level = published(list)
  while (level.items?.type) level = level.items
  expect(level).toEqual({ type: 'array', items: {} })
})

test.each([
  [
    { type: 'string', enum: ['a'], nullable: true },
    { type: ['string', 'null'], enum: ['a', null] },
  ],
  [
    { description: 'An id.', allOf: [{ type: 'string' }], nullable: true },
    { description: 'An id.', anyOf: [{ allOf: [{ type: 'string' }] }, { type: 'null' }] },
  ],
  [{ minimum: 0, exclusiveMinimum: true, exclusiveMaximum: false }, { exclusiveMinimum: 0 }],
  [
    { type: 'array', items: [{ type: 'string' }] },
    { type: 'array', prefixItems: [{ type: 'string' }], items: {} },
  ],
  [
    { type: 'string', required: true, examples: 'a' },
    { type: 'string', examples: ['a'] },
  ],
  [{ pattern: '^{{\\w+}}\\@$' }, { pattern: '^\\{\\{\\w+\\}\\}@$' }],
  [{ patternProperties: { '^x\\-': {} } }, { patternProperties: { '^x-': {} } }],
  [{ $ref: '#/properties/field/$defs/no', $defs: { no: false } }, false],
  [{ $ref: '#n', $defs: { n: { $anchor: 'n', type: 'number' } } }, { type: 'number' }],
])('%j is published as 2020-12', (field, expected) => {
  expect(published(field)).toEqual(expected)
  expect(() => ajv.compile(published(field))).not.toThrow()
})

describe.each([
  ['zod', (regex) => z.object({ field: z.string().regex(regex).min(1).describe('A code.') })],
  ['zod 3', (regex) => fromZod(z3.object({ field: z3.string().regex(regex) }))],
  [
    'Valibot',
    (regex) => toStandardJsonSchema(v.object({ field: v.pipe(v.string(), v.regex(regex)) })),
  ],
])('the flags of a pattern in %s', (_, taking) => {
  test.each([
    [/^a[b-d_]\D$/i, 'AC-', 'AE-'],
    [/^[^a-c]+$/i, 'xY', 'xB'],
  ])('%s is spelt out', (regex, good, bad) => {
    const accepts = ajv.compile(publishInput(taking(regex)))
    expect([accepts({ field: good }), accepts({ field: bad })]).toEqual([true, false])
  })

  test.each([/^é$/i, /^a.b$/s, /^a$/m])('%s is left to validation', (regex) => {
    expect(publishInput(taking(regex)).properties.field.pattern).toBeUndefined()
  })
})

test('a pattern with a flag in ArkType refuses no valid text', () => {
  expect(ajv.validate(publishInput(type({ field: /^a$/i })), { field: 'A' })).toBe(true)
})

test('a Valibot transform is published as one in zod is', () => {
  const count = v.pipe(v.string(), v.transform(Number), v.description('How many.'))
  const valibot = toStandardJsonSchema(
    v.object({
      a: count,
      b: v.optional(count),
      c: v.array(count),
      e: v.union([count, v.null()]),
      d: v.pipe(v.string(), v.trim()),
    }),
  )
  const zodCount = z.string().transform(Number).describe('How many.')
  const zod = z.object({
    a: zodCount,
    b: zodCount.optional(),
    c: z.array(zodCount),
    e: z.union([zodCount, z.null()]),
    d: z.string().trim(),
  })
  expect(publishInput(valibot).properties).toEqual(publishInput(zod).properties)
  expect(publishOutput(valibot).anyOf[0].properties).toEqual(publishOutput(zod).anyOf[0].properties)
})
