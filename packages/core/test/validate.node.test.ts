import * as v from 'valibot'
import { expect, test, vi } from 'vitest'
import { validate } from '../src/schema/validate.js'

test('a validator that fails to load says so, and the next use tries again', async () => {
  const schema = { type: 'object', required: ['id'] }
  vi.doMock('../src/schema/plain/validateJsonSchema.js', () =>
    Promise.reject(new TypeError('offline')),
  )
  await expect(validate(schema, {})).rejects.toThrow('The validator could not be loaded')
  vi.doUnmock('../src/schema/plain/validateJsonSchema.js')
  expect(await validate(schema, {})).toMatchObject({ issues: [{ path: 'id' }] })
})

test.each([
  [{ pattern: '^\\d{3}\\-\\d+$' }, '123-4', '1234'],
  [{ pattern: '^[\\w-.]+\\@\\\\-$' }, 'a-b.c@\\-', 'a b@\\-'],
  [{ type: 'number', minimum: 0, exclusiveMinimum: true }, 0.5, 0],
  [{ type: 'number', maximum: 1, exclusiveMaximum: false }, 1, 2],
  [{ type: 'number', nullable: true }, null, 'x'],
  [{ type: 'string', enum: ['a'], nullable: true }, null, 'b'],
  [{ allOf: [{ type: 'string' }], nullable: true }, null, 1],
  [{ oneOf: [{ type: 'string' }, { type: 'null' }], nullable: true }, null, 1],
  [{ type: 'object', required: true }, {}, 1],
  [{ pattern: '^{{\\w+}}$' }, '{{name}}', '{name}'],
  [{ pattern: '^\\p{L}{2}\\-[a-\\d]]$' }, 'éa--]', 'éa-b]'],
])('the older spelling %j takes %j and refuses %j', async (field, good, bad) => {
  const schema = { properties: { field } }
  expect(await validate(schema, { field: good })).toEqual({ value: { field: good } })
  expect((await validate(schema, { field: bad })).issues[0].path).toBe('field')
})

test('defaults are filled in through allOf and $ref', async () => {
  const schema = {
    allOf: [{ properties: { a: { default: 1 } } }],
    properties: { b: { $ref: '#/$defs/b' } },
    $defs: { b: { default: 2 } },
  }
  expect(await validate(schema, {})).toEqual({ value: { a: 1, b: 2 } })
})

test.each([
  [{ patternProperties: { '^x\\-': { type: 'number' } } }, { 'x-a': 1 }, { 'x-a': 'b' }, 'x-a'],
  [
    { properties: { a: { $ref: '#n' } }, $defs: { n: { $anchor: 'n', type: 'number' } } },
    { a: 1 },
    { a: '' },
    'a',
  ],
  [{ $id: 'Node', type: 'object', properties: { a: { $ref: 'Node' } } }, { a: {} }, { a: 1 }, 'a'],
  [{ properties: { a: { $ref: '#/$defs/no' } }, $defs: { no: false } }, {}, { a: 1 }, 'a'],
  [{ items: [{ type: 'string' }], additionalItems: false }, ['a'], ['a', 'b'], '1'],
  [{ dependencies: { a: ['b'] } }, { a: 1, b: 1 }, { a: 1 }, 'b'],
  [{ required: ['constructor'] }, { constructor: 1 }, {}, 'constructor'],
  [{ format: 'url' }, 'https://example.com/a?b', `http://${'a'.repeat(60)} `, ''],
  [{ format: 'regex' }, '\\p{L}'.repeat(150_000), '(', ''],
  [{ format: 'email' }, 'a@example.com', 'a', ''],
  [{ anyOf: [{ $ref: '#' }, { type: 'string' }] }, 'a', 1, ''],
])('%j takes one value and refuses another', async (schema, good, bad, path) => {
  expect(await validate(schema, good)).toEqual({ value: good })
  expect((await validate(schema, bad)).issues[0].path).toBe(path)
})

test.each([
  [{ properties: { a: { type: 'string', default: null }, b: { default: 1 } } }, {}, { b: 1 }],
  [
    { properties: { a: { default: 1 }, b: { default: 2 } }, not: { required: ['a', 'c'] } },
    { c: 0 },
    { b: 2, c: 0 },
  ],
  [
    { items: { properties: { a: { default: 1 } } }, uniqueItems: true },
    [{ a: 1 }, {}, { b: 1 }],
    [{ a: 1 }, {}, { a: 1, b: 1 }],
  ],
  [
    {
      oneOf: [
        { required: ['x'], properties: { a: { default: 1 } } },
        { required: ['y'], properties: { b: { default: 2 } } },
      ],
    },
    { y: 0 },
    { y: 0, b: 2 },
  ],
  [
    { properties: { a: { default: 1 }, at: { type: 'string' } } },
    { a: undefined, at: new Date(0) },
    { a: 1, at: new Date(0) },
  ],
])('only a default that leaves the value valid is filled in (%#)', async (schema, sent, value) => {
  expect(await validate(schema, sent)).toEqual({ value })
})

test('a recursive union is validated in full at the greatest depth', async () => {
  const branch = (kind) => ({ properties: { next: { $ref: '#' }, kind: { const: kind } } })
  const schema = { oneOf: ['a', 'b', 'c'].map(branch) }
  const chain = (depth, kind) => (depth ? { next: chain(depth - 1, kind), kind: 'c' } : { kind })
  expect((await validate(schema, chain(63, 'a'))).issues).toBeUndefined()
  expect((await validate(schema, chain(63, 'x'))).issues[0].path).toBe(`${'next.'.repeat(63)}kind`)
})

test('duplicates are found in a long list, whatever the order of their keys', async () => {
  const list = Array.from({ length: 50_000 }, (_, a) => ({ a, b: 0 }))
  expect((await validate({ uniqueItems: true }, list)).issues).toBeUndefined()
  expect((await validate({ uniqueItems: true }, [...list, { b: 0, a: 7 }])).issues).toEqual([
    { path: '', message: 'Duplicate items at indexes 7 and 50000.' },
  ])
})

test('a check that would take over a million steps is refused', async () => {
  const schema = { items: { allOf: Array(99).fill(true) } }
  expect((await validate(schema, Array(9000).fill(0))).issues).toBeUndefined()
  expect((await validate(schema, Array(11_000).fill(0))).issues[0].message).toContain('Send less')
})

test('a plain schema that is changed in place is checked as it now is', async () => {
  const schema = { enum: ['a'] }
  expect((await validate(schema, 'b')).issues).toHaveLength(1)
  schema.enum.push('b')
  expect(await validate(schema, 'b')).toEqual({ value: 'b' })
})

test('objects among the choices are told apart in each validation with one schema', async () => {
  const schema = { items: { enum: [{ a: 1 }, [2]] } }
  expect((await validate(schema, [{ a: 1 }, [2]])).issues).toBeUndefined()
  expect((await validate(schema, [[2], { b: 1 }])).issues).toMatchObject([{ path: '1' }])
  expect((await validate(schema, [[2], { a: 1 }])).issues).toBeUndefined()
})

test('a value at an exclusive minimum is told what is wrong', async () => {
  expect((await validate({ exclusiveMinimum: 0 }, 0)).issues).toEqual([
    { path: '', message: '0 is not greater than 0.' },
  ])
})

test('a Valibot union that nothing fits names its choices', () => {
  const schema = v.union([v.object({ id: v.number() }), v.object({ name: v.string() })])
  expect(validate(schema, {}).issues[0].message).toMatch(/^No choice fits. id: .*; or name: /)
})
