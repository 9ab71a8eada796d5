import { expect, test, vi } from 'vitest'
import { validate } from '../src/schema/validate.js'

test('a validator that fails to load says so, and the next use tries again', async () => {
  const schema = { type: 'object', required: ['id'] }
  vi.doMock('../src/schema/validateJsonSchema.js', () => Promise.reject(new TypeError('offline')))
  await expect(validate(schema, {})).rejects.toThrow('The validator could not be loaded')
  vi.doUnmock('../src/schema/validateJsonSchema.js')
  expect(await validate(schema, {})).toMatchObject({ issues: [{ path: 'id' }] })
})
