import { createRegistry } from '@toolmount/core'
import { createToolContext, createProvider } from '@toolmount/core/binding'
import { expect, onTestFinished, test, vi } from 'vitest'
import * as z from 'zod'
import { call, expectLog } from '../support/agent.js'
import { context } from '../support/tree.js'
import { eachShop, failure, refundDraft, refundTool } from './support.js'

const refund = () => call('refund', { amount: 5 })

eachShop((open) => {
  test("the registry's authorize runs whenever the tool's would, and before it", async () => {
    const order = []
    const note = (who) => () => order.push(who) > 0
    const authorize = vi.fn(note('registry'))
    open(() => [refundTool({}, { authorize: note('tool') })], {
      authorize,
      confirm: note('person'),
    })
    await refund()
    expect(order).toEqual(['registry', 'tool', 'person', 'registry', 'tool'])
    const info = { tool: 'refund', effect: 'commit', input: { amount: 5 }, byPerson: false }
    expect(authorize.mock.calls).toEqual([[info], [info]])
  })

  test('it refuses after the approval too, for a tool with no guard of its own', async () => {
    const execute = vi.fn()
    const authorize = vi.fn(() => 'Read-only mode.').mockReturnValueOnce(true)
    open(() => [refundTool({}, { execute })], { authorize, confirm: () => true })
    expect(await refund()).toEqual({ ...failure('forbidden'), error: 'Read-only mode.' })
    expect(execute).not.toHaveBeenCalled()
  })

  test("it guards drafts, page context and the person's own commit", async () => {
    const form = {}
    const authorize = vi.fn(async () => false)
    open(() => [refundDraft(form), context({ name: 'a', description: 'A.', value: 1 })], {
      authorize,
    })
    expect(await call('prepare', { amount: 5 })).toMatchObject(failure('forbidden'))
    expect(await call('get_page_context')).toMatchObject(failure('forbidden'))
    form.current.edit({ amount: 5 })
    expect(await form.current.commit()).toMatchObject(failure('forbidden'))
    expect(authorize.mock.calls.map(([{ effect, byPerson }]) => [effect, byPerson])).toEqual([
      ['draft', false],
      ['read', false],
      ['commit', true],
    ])
  })

  test('aroundExecute surrounds the start of the handler, and gets the outcome', async () => {
    const order = []
    async function aroundExecute({ tool, callId }, execute) {
      order.push(`before ${tool}`)
      const outcome = execute()
      order.push('after')
      order.push([callId, await outcome])
    }
    const execute = (_, { callId }) => (order.push('handler'), callId)
    open(() => [refundTool({}, { execute })], { aroundExecute, confirm: () => true })
    const callId = await refund()
    expect(order).toEqual([
      'before refund',
      'handler',
      'after',
      [callId, { ok: true, value: callId }],
    ])
  })

  test.each([
    ['throws', () => JSON.parse('{')],
    ['forgets the handler', () => {}],
    ['starts it twice', (_, execute) => [execute(), execute()]],
    ['starts it late', (_, execute) => Promise.resolve().then(execute)],
  ])('with an aroundExecute that %s, the handler runs once', async (_, aroundExecute) => {
    expectLog('error')
    const execute = vi.fn(() => 'sent')
    open(() => [refundTool({}, { execute })], { aroundExecute, confirm: () => true })
    expect(await refund()).toBe('sent')
    expect(execute).toHaveBeenCalledOnce()
  })

  test.each([
    ['zod', z.object({ id: z.number(), archived: z.boolean().default(true) })],
    ['JSON Schema', { properties: { id: { type: 'number' }, archived: { default: true } } }],
  ])(
    'context.sent is the input after repair and before defaults, with %s',
    async (_, inputSchema) => {
      const execute = (input, { sent }) => ({ input, sent })
      open(() => [refundTool({}, { inputSchema, execute })], { confirm: () => true })
      for (const id of [7, '7']) {
        expect(await call('refund', { id })).toEqual({
          input: { id: 7, archived: true },
          sent: { id: 7 },
        })
      }
    },
  )
})

const guarded = () =>
  createProvider(undefined, { registry: createRegistry({ authorize: () => false }) })

function mount(instance, options) {
  instance.update(options)
  instance.mount()
  onTestFinished(() => instance.unmount())
  return instance
}

test("a guarded registry's section stays out of the page context that another one answers", async () => {
  mount(createToolContext(guarded()), { name: 'secret', description: 'A secret.', value: 1 })
  mount(createToolContext({}), { name: 'open', description: 'No secret.', value: 2 })
  expect(await call('get_page_context')).toEqual({
    secret: { description: 'A secret.', error: 'The person is not allowed to do this.' },
    open: { description: 'No secret.', value: 2 },
  })
})
