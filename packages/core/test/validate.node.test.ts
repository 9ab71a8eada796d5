import { expect, test, vi } from 'vitest'
import { validate } from '../src/schema/validate.js'

test('a validator that fails to load says so, and the next use tries again', async () => {
  const schema = { type: 'object', required: ['id'] }
  vi.doMock('../src/schema/validateJsonSchema.js', () => Promise.reject(new TypeError('offline')))
  await expect(validate(schema, {})).rejects.toThrow('The validator could not be loaded')
  vi.doUnmock('../src/schema/validateJsonSchema.js')
  expect(await validate(schema, {})).toMatchObject({ issues: [{ path: 'id' }] })
})

test.each([
  [{ pattern: '^\\d{3}\\-\\d+$' }, '123-4', '1234'],
  [{ pattern: '^[\\w-.]+\\@\\\\-$' }, 'a-b.c@\\-', 'a b@\\-'],
  [{ type: 'number', minimum: 0, exclusiveMinimum: true }, 0.5, 0],
  [{ type: 'number', maximum: 1, exclusiveMaximum: false }, 1, 2],
  [{ type: 'number', nullable: true }, null, 'x'],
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
