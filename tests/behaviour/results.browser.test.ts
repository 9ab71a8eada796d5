import { createRegistry, ToolError } from '@toolmount/core'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import * as z from 'zod'
import { call, execute, expectLog, expectTools, spyOnHost, waitForTool } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { tool } from '../support/tree.js'

const throwing = (thrown) => () => {
  throw thrown
}
const nested = (depth) => (depth > 1 ? { a: nested(depth - 1) } : {})

eachBinding((mount) => {
  const offer = (options, registryOptions) => {
    const registry = registryOptions && createRegistry(registryOptions)
    return mount(() => [tool({ name: 'probe', description: 'A probe.', ...options })], {
      provider: registry && (() => ({ registry })),
    })
  }

  test.each([
    [undefined, { ok: true }],
    [null, null],
    [0, 0],
    ['text', 'text'],
    [[1], [1]],
  ])('a handler that returns %j answers %j', async (value, result) => {
    offer({ execute: () => value })
    expect(await call('probe')).toEqual(result)
  })

  test('a tool written for registerTool works unchanged', async () => {
    offer({
      title: 'Probe',
      inputSchema: { type: 'object', properties: { text: { type: 'string' } } },
      annotations: { readOnlyHint: true },
      execute: ({ text }, { signal }) => ({
        content: [{ type: 'text', text }],
        live: !signal.aborted,
      }),
    })
    expect(await waitForTool('probe')).toMatchObject({
      title: 'Probe',
      annotations: { readOnlyHint: true },
    })
    expect(await call('probe', { text: 'hi' })).toEqual({
      content: [{ type: 'text', text: 'hi' }],
      live: true,
    })
  })

  test.each([
    [new Error('not found'), 'failed', 'not found'],
    ['not found', 'failed', 'not found'],
    [new Error('not found\n    at load (app.js:1:1)'), 'failed', 'not found'],
    [undefined, 'failed', 'The tool failed.'],
    [Object.create(null), 'failed', 'The tool failed.'],
    [new ToolError('sold_out', 'None left.'), 'sold_out', 'None left.'],
  ])('lost message: throw %# reaches the agent with no stack', async (thrown, code, error) => {
    offer({ execute: throwing(thrown) })
    expect(await call('probe')).toEqual({ ok: false, code, error })
  })

  test.each([
    [() => 'Try later.', 'Try later.'],
    [throwing(new Error('broken')), 'The tool failed.'],
  ])('formatError %# decides what the agent reads', async (formatError, error) => {
    expectLog('error')
    offer({ execute: throwing(new Error('secret')) }, { formatError })
    expect(await call('probe')).toEqual({ ok: false, code: 'failed', error })
  })

  const cycle = {}
  cycle.self = cycle
  test.each([{ n: 1n }, cycle, { m: new Map([[1, 2]]) }, () => {}])(
    'result %# is one that JSON cannot carry',
    async (value) => {
      offer({ execute: () => value })
      expect(await call('probe')).toMatchObject({ ok: false, code: 'invalid_output' })
    },
  )

  test.each([
    ['too large', { text: 'x'.repeat(1_100_000) }, '1 MB'],
    ['too large in bytes', { text: '€'.repeat(400_000) }, '1 MB'],
    ['too deep', nested(65), '64'],
    ['too deep inside a JSON string', { a: JSON.stringify(nested(64)) }, '64'],
  ])('input that is %s is refused', async (_, input, limit) => {
    const handler = vi.fn()
    offer({ inputSchema: z.object({ a: z.looseObject({}).optional() }), execute: handler })
    expect(await call('probe', input)).toMatchObject({
      code: 'invalid_input',
      issues: [{ path: '', message: expect.stringContaining(limit) }],
    })
    expect(handler).not.toHaveBeenCalled()
    expect(await call('probe', nested(64))).toEqual({ ok: true })
  })

  test('a call that arrives after its tool has gone is unavailable', async () => {
    const host = spyOnHost()
    const app = offer({ execute() {} })
    await waitForTool('probe')
    app.unmount()
    await expectTools()
    const { signal } = new AbortController()
    expect(await host.mock.calls[0][0].execute({}, { signal })).toMatchObject({
      code: 'unavailable',
    })
  })

  test.each([
    z
      .object({ a: z.number(), b: z.array(z.union([z.date(), z.object({ a: z.boolean() })])) })
      .partial(),
    {
      properties: {
        a: { type: 'number' },
        b: { items: { $ref: '#' } },
        toString: { type: 'string' },
      },
      additionalProperties: false,
    },
  ])('any JSON input settles with a result (schema %#)', async (inputSchema) => {
    offer({ effect: 'read', inputSchema, execute: () => ({ ok: true }) })
    const handle = await waitForTool('probe')
    const key = fc.oneof(
      fc.constantFrom('a', 'b', '__proto__', 'toString'),
      fc.string({ unit: 'binary' }),
    )
    const value = fc.oneof(fc.jsonValue(), fc.json())
    const input = fc.oneof(fc.dictionary(key, value), fc.array(value))
    const property = fc.asyncProperty(input, async (sent) => {
      const result = await execute(handle, sent)
      expect(result.ok ? 'ok' : result.code).toMatch(/^(ok|invalid_input)$/)
    })
    await fc.assert(property, { seed: 20261225, numRuns: 200 })
  })
})

test('registry.register offers a tool until its signal aborts', async () => {
  const controller = new AbortController()
  const probe = { name: 'probe', description: 'A probe.', execute: () => 1 }
  createRegistry().register(probe, { signal: controller.signal })
  expect(await call('probe')).toBe(1)
  controller.abort()
  createRegistry().register(probe, { signal: controller.signal })
  await expectTools()
})
