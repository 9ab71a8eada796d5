// A result never loses its content without a word.
import { expect, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { computed, reactive, ref } from 'vue'
import * as z from 'zod'
import { eachShop, failure, refundDraft, refundTool } from '../commit/support.js'
import { eachFormBinding, theButton } from '../forms/renderForm.js'
import { call, expectLog } from '../support/agent.js'
import { context, tool } from '../support/tree.js'

const failed = () => new Response('Stack trace', { status: 500 })
const typed = (body, type) => new Response(body, { headers: { 'content-type': type } })
const unread = { ok: true, note: expect.stringContaining('was not read') }

class Money {
  #cents = 5
  get cents() {
    return this.#cents
  }
}

eachShop((open) => {
  const offer = (execute, options, registryOptions?) =>
    open(
      () => [tool({ name: 'probe', description: 'A probe.', execute, ...options })],
      registryOptions,
    )

  test.each([
    ['a JSON response', () => Response.json({ id: 1 }), { id: 1 }],
    ['a text response', () => new Response('Saved'), 'Saved'],
    ['an empty response', () => new Response(null, { status: 204 }), { ok: true }],
    ['a page of HTML', () => typed('<p>', 'text/html'), unread],
    ['a response with broken JSON', () => typed('{', 'application/json'), unread],
    ['a ref', () => ref([1]), [1]],
    [
      'refs inside',
      () => ({ n: computed(() => 1), at: ref(new Date(0)) }),
      { n: 1, at: '1970-01-01T00:00:00.000Z' },
    ],
    ['empty objects', () => [reactive({}), Object.create(null), new (class {})()], [{}, {}, {}]],
  ])('%s gives its content', async (_, execute, content) => {
    offer(execute, {})
    expect(await call('probe')).toEqual(content)
  })

  test('the output schema checks the body of a response', async () => {
    offer(() => Response.json({ id: 1, secret: 'x' }), {
      outputSchema: z.object({ id: z.number() }),
    })
    expect(await call('probe')).toEqual({ id: 1 })
  })

  test.each([
    ['FormData', () => new FormData()],
    ['Promise at "rows"', () => ({ rows: Promise.resolve([]) })],
    ['Error at "cause"', () => ({ cause: Object.assign(new Error('No'), { code: 1 }) })],
    ['Response at "0"', () => [failed()]],
    ['Blob', () => new Blob(['a'])],
    ['Money at "total"', () => ({ total: new Money() })],
    ['Map at "byId"', () => ({ byId: ref(new Map()) })],
  ])('the %s is named, and is no success', async (name, execute) => {
    offer(execute, {})
    expect(await call('probe')).toMatchObject({
      ...failure('invalid_output'),
      error: expect.stringContaining(name),
    })
  })

  test('a failed response is a failure', async () => {
    offer(failed, {})
    expect(await call('probe')).toEqual({
      ...failure('failed'),
      error: 'The request failed with status 500.',
    })
  })

  test('a returned error is treated as a thrown one', async () => {
    offer(() => new Error('secret'), {}, { formatError: ({ message }) => `${message.length}` })
    expect(await call('probe')).toEqual({ ...failure('failed'), error: '6' })
  })

  test("a commit's failed response is unknown, and its retry has the same key", async () => {
    const execute = vi
      .fn()
      .mockImplementationOnce(failed)
      .mockReturnValue(Response.json({ id: 1 }))
    const app = open((state) => [refundTool(state, { execute })], { state: {} })
    const refund = async () =>
      (await Promise.all([call('refund', { amount: 5 }), app.answer(true)]))[0]
    expect(await refund()).toMatchObject(failure('outcome_unknown'))
    expect(await refund()).toEqual({ id: 1 })
    const [first, second] = execute.mock.calls.map(([, { idempotencyKey }]) => idempotencyKey)
    expect(second).toBe(first)
  })

  test("the person's commit keeps its draft after a failed response", async () => {
    const probe = {}
    open(() => [refundDraft(probe, { execute: failed })])
    probe.current.edit({ amount: 5 })
    expect(await probe.current.commit()).toMatchObject(failure('outcome_unknown'))
    await expect.poll(() => probe.current.unresolved).toEqual({ amount: 5 })
    expect(probe.current.values).toEqual({ amount: 5 })
  })

  test('a section of the page context gives its content or an error', async () => {
    const values = {
      body: () => Response.json([1]),
      refs: () => ({ total: ref(2) }),
      down: failed,
      late: () => ({ rows: Promise.resolve([]) }),
    }
    open(() =>
      Object.entries(values).map(([name, value]) => context({ name, description: 'A.', value })),
    )
    expect(await call('get_page_context')).toMatchObject({
      body: { value: [1] },
      refs: { value: { total: 2 } },
      down: { error: expect.stringContaining('500') },
      late: { error: expect.stringContaining('Promise') },
    })
  })
})

eachFormBinding((mount) => {
  const FORM = '<input name="a"><button>Go</button>'

  test.each([false, true])("a form's response is read (declarative: %s)", async (declarative) => {
    const onSubmit = vi
      .fn()
      .mockImplementationOnce(failed)
      .mockReturnValue(Response.json({ id: 1 }))
    mount({ declarative, autoSubmit: true, onSubmit }, FORM)
    expect(await call('book', { a: 'x' })).toMatchObject(failure('outcome_unknown'))
    expect(await call('book', { a: 'x' })).toEqual({ id: 1 })
  })

  test("the person's second submit after a failed response has the same key", async () => {
    const logged = expectLog('error')
    const onSubmit = vi.fn().mockImplementationOnce(failed)
    mount({ onSubmit }, FORM)
    await userEvent.click(theButton())
    await expect.poll(() => logged.mock.calls.length).toBe(1)
    await userEvent.click(theButton())
    const [first, second] = onSubmit.mock.calls.map(([, { idempotencyKey }]) => idempotencyKey)
    expect(second).toBe(first)
  })
})
