import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as z from 'zod'
import { repair } from '../src/schema/repair.js'
import { toJsonSchema } from '../src/schema/toJsonSchema.js'

const mend = (field, value) =>
  repair(toJsonSchema(z.object({ field }), 'input'), { field: value }, () => {})

const pet = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('cat'), tag: z.number() }),
  z.object({ kind: z.literal('dog'), tag: z.string() }),
])

test.each([
  [z.number(), ' -1.5e2 ', -150],
  [z.boolean(), 'false', false],
  [z.literal([1, 2]), '2', 2],
  [z.number().nullable(), '3', 3],
  [z.array(z.object({ n: z.int() })), '[{"n":"1"}]', [{ n: 1 }]],
  [z.array(z.object({ n: z.int().optional() })), [{ n: null }], [{}]],
  [z.tuple([z.string(), z.number()]), ['1', '1'], ['1', 1]],
  [z.record(z.string(), z.boolean()), { a: 'true' }, { a: true }],
  [z.object({ a: z.int() }).and(z.object({ b: z.int() })), { a: '1', b: '2' }, { a: 1, b: 2 }],
  [z.number().nullable(), 'null', null],
  [
    z.union([z.strictObject({ cash: z.number() }), z.strictObject({ card: z.string() })]),
    { cash: 5, card: null },
    { cash: 5 },
  ],
  [z.number().optional(), 'null', undefined],
  [z.enum(['a', 'b']).optional(), '', undefined],
  [z.union([z.literal('a'), z.literal(1)]).optional(), '', undefined],
  [pet, { kind: 'Cat', tag: '1' }, { kind: 'cat', tag: 1 }],
  [pet, { kind: 'DOG', tag: '1' }, { kind: 'dog', tag: '1' }],
])('one reading (%#): %j', (field, sent, meant) => {
  expect(mend(field, sent).value).toEqual({ field: meant })
})

test.each([
  [z.number(), ''],
  [z.number().optional(), ''],
  [z.number(), 'null'],
  [z.enum(['a', 'b']), ''],
  [z.enum(['a', 'b']).nullish(), ''],
  [z.number(), '1,5'],
  [z.number(), '0x10'],
  [z.number(), '1e999'],
  [z.number(), '12345678901234567891'],
  [z.number(), null],
  [z.int(), '1.5'],
  [z.boolean(), '1'],
  [z.string(), 5],
  [z.array(z.string()), 'a'],
  [z.enum(['mb', 'MB']), 'Mb'],
  [z.union([z.literal('mb'), z.literal('MB')]), 'Mb'],
])('no guess (%#): %j', (field, sent) => {
  expect(mend(field, sent)).toMatchObject({ value: { field: sent }, fits: false, repaired: [] })
})

test('a key named __proto__ stays data', () => {
  const { value } = mend(z.looseObject({}), '{"__proto__":{"admin":true}}')
  expect(value.field.admin).toBeUndefined()
})

test('nested unions are walked once per value', () => {
  const node = z.lazy(() =>
    z.union([z.object({ next: node, a: z.int() }), z.object({ next: node, b: z.int() }), z.int()]),
  )
  const chain = (depth, end) => (depth ? { next: chain(depth - 1, end), b: 1 } : end)
  expect(mend(node, chain(60, '1')).value.field).toEqual(chain(60, 1))
})

test('a type that describes a field twice is walked once per value', () => {
  const properties = { next: { $ref: '#' }, n: { type: 'number' } }
  const schema = { properties, allOf: [{ properties }, { properties }] }
  const chain = (depth, n) => (depth ? { next: chain(depth - 1, n) } : { n })
  expect(repair(schema, chain(60, '1'), () => {}).value).toEqual(chain(60, 1))
})

// A schema together with a generator of values that are valid for it.
const tricky = fc.constantFrom('10', 'true', '[]', '{}', 'null', '', 'A', '2030-01-01T00:00:00Z')
const { typed } = fc.letrec((tie) => ({
  typed: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(
      [z.string(), tricky],
      [z.number(), fc.integer()],
      [z.boolean(), fc.boolean()],
      [z.enum(['a', 'A', 'b']), fc.constantFrom('a', 'A', 'b')],
      [z.null(), fc.constant(null)],
    ),
    tie('typed').map(([schema, values]) => [z.array(schema), fc.array(values, { maxLength: 3 })]),
    fc
      .tuple(tie('typed'), tie('typed'))
      .map(([a, b]) => [z.union([a[0], b[0]]), fc.oneof(a[1], b[1])]),
    fc
      .tuple(tie('typed'), tie('typed'))
      .map(([a, b]) => [
        z.object({ a: a[0], b: b[0].optional() }),
        fc.record({ a: a[1], b: b[1] }, { requiredKeys: ['a'] }),
      ]),
  ),
}))

test('repair never alters valid input, even beside a field that it mends', () => {
  const cases = typed.chain(([schema, values]) => values.map((value) => ({ schema, value })))
  const property = fc.property(cases, ({ schema, value }) => {
    expect(schema.safeParse(value).success).toBe(true)
    const result = mend(z.object({ valid: schema, count: z.int() }), { valid: value, count: '1' })
    expect(result.value).toEqual({ field: { valid: value, count: 1 } })
    expect(result.repaired).toEqual(['field.count'])
  })
  fc.assert(property, { seed: 20261225, numRuns: 1000 })
})
