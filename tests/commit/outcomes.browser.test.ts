// What agent and person are told of a handler's value or error, and of the person's answer.
import { ToolError } from '@toolmount/core'
import { expect, test, vi } from 'vitest'
import * as z from 'zod'
import { call, expectLog, findTool, waitForTool } from '../support/agent.js'
import { context, pageAgent, tool } from '../support/tree.js'
import { eachShop, failure, gated, refundDraft, refundTool } from './support.js'

const refund = (amount = 5) => call('refund', { amount })
const read = (execute, options) =>
  tool({ name: 'read', description: 'Reads.', effect: 'read', execute, ...options })
const withStatus = (status, message = `Card 4242 gave ${status}`) =>
  Object.assign(new Error(message), { response: { status } })

function signInPage() {
  const response = new Response('<p>Sign in', { headers: { 'content-type': 'text/html' } })
  return Object.defineProperty(response, 'redirected', { value: true })
}

eachShop((open) => {
  /** Approves all. `requests` has what the person was asked. */
  function openApproving(view) {
    const requests = []
    const app = open(view, { confirm: (request) => !!requests.push(request) })
    return Object.assign(app, { requests })
  }

  test.each([
    ['{ ok: false }', () => ({ ok: false, code: 'declined_card', error: 'No.' }), 'declined_card'],
    ['{ ok: false } with no code', () => ({ ok: false }), 'failed'],
    ['a body of { ok: false }', () => Response.json({ ok: false, code: 'full' }), 'full'],
    ['{ error }', () => ({ error: 'No funds' }), 'outcome_unknown'],
    ['{ success: false }', () => Response.json({ success: false, id: 1 }), 'outcome_unknown'],
    [
      '{ data, error, status }',
      () => ({ data: null, error: withStatus(0), status: 403 }),
      'failed',
    ],
    ['a 422', () => new Response('Card 4242', { status: 422 }), 'failed'],
    ['an error with a 403', () => Promise.reject(withStatus(403)), 'failed'],
    ['a 408', () => new Response('', { status: 408 }), 'outcome_unknown'],
    ['a 409', () => Promise.reject(withStatus(409, 'Conflict')), 'outcome_unknown'],
    ['a 500', () => new Response('Card 4242', { status: 500 }), 'outcome_unknown'],
    ['a lost reply', () => Promise.reject(new TypeError('Failed to fetch')), 'outcome_unknown'],
    ['a redirect to a page', signInPage, 'outcome_unknown'],
  ])('a commit that ends with %s fails, and keeps its key', async (_, end, code) => {
    const execute = vi.fn(end)
    const app = openApproving(() => [refundTool({}, { execute })])
    const answer = await refund()
    expect(answer).toMatchObject(failure(code))
    expect(JSON.stringify(answer)).not.toContain('4242')

    await refund()
    const [first, second] = execute.mock.calls.map(([, { idempotencyKey }]) => idempotencyKey)
    expect(second).toBe(first)
    expect(app.requests[1].retry).toBe(code === 'outcome_unknown' || undefined)
  })

  test("an unresolved commit has the error's message, and a refusal has the status", async () => {
    const execute = vi.fn().mockRejectedValueOnce(new Error('The line went dead'))
    execute.mockReturnValue(new Response('', { status: 422 }))
    const app = openApproving(() => [refundTool({}, { execute })])
    expect((await refund()).error).toMatch(/^The line went dead\. It may have taken effect/)
    expect((await refund()).error).toMatch(/status 422.*earlier attempt may have taken effect/)
    await refund()
    expect(app.requests[2].retry).toBe(true)
  })

  test.each([[{ id: 1, error: 'No receipt was sent' }], [{ data: { id: 1 }, error: null }]])(
    'a commit that returns %j has succeeded',
    async (value) => {
      openApproving(() => [refundTool({}, { execute: () => value })])
      expect(await refund()).toEqual(value)
    },
  )

  test('{ ok: false } fails for the person too, and the draft stays', async () => {
    const probe = {}
    open(() => [refundDraft(probe, { execute: () => ({ ok: false, code: 'full', error: 'No.' }) })])
    await call('prepare', { amount: 5 })
    expect(await probe.current.commit()).toEqual({ ok: false, code: 'full', error: 'No.' })
    expect(probe.current.values).toEqual({ amount: 5 })
  })

  test.each([
    ['a ToolError', () => Promise.reject(new ToolError('card_declined', 'No.')), 'card_declined'],
    ['{ ok: false }', () => ({ ok: false, code: 'card_declined' }), 'card_declined'],
    ['any other error', () => Promise.reject(new Error('A bug.')), undefined],
  ])(
    "%s from a commit's result reaches the agent only if it has a code",
    async (_, result, code) => {
      expectLog('error')
      openApproving(() => [refundTool({}, { result })])
      expect(await refund()).toMatchObject(code ? failure(code) : { ok: true })
    },
  )

  test('result gets a Response only once it has been checked, and can read it', async () => {
    const result = vi.fn((response) => response.json())
    const execute = ({ amount }) => Response.json({ amount }, { status: amount > 5 ? 422 : 200 })
    openApproving(() => [refundTool({}, { execute, result })])
    expect(await refund(6)).toMatchObject(failure('failed'))
    expect(result).not.toHaveBeenCalled()
    expect(await refund(5)).toEqual({ amount: 5 })
  })

  test.each([
    [undefined, 100_000],
    [50, 50],
  ])('with maxResultChars %s, a read has at most %i characters', async (maxResultChars, limit) => {
    expectLog('warn')
    const inputSchema = z.object({ length: z.number() })
    open(() => [read(({ length }) => 'x'.repeat(length), { inputSchema, maxResultChars })])
    expect(await call('read', { length: limit })).toHaveLength(limit)
    const answer = await call('read', { length: limit + 1 })
    expect(answer).toMatchObject(failure('invalid_output'))
    expect(answer.error).toMatch(RegExp(`${limit + 1} characters.*ask for less`))
  })

  test('a 50 MB result is refused before its schema walks it', async () => {
    const check = vi.fn(() => true)
    const outputSchema = z.array(z.string().refine(check))
    open(() => [read(() => Array(50_000).fill('x'.repeat(1000)), { outputSchema })])
    expect(await call('read')).toMatchObject(failure('invalid_output'))
    expect(check).not.toHaveBeenCalled()
  })

  test.each(['draft', 'commit'])('a %s with a long result has still succeeded', async (effect) => {
    const execute = vi.fn(() => ({ rows: 'x'.repeat(200_000) }))
    openApproving(() => [refundTool({}, { effect, execute })])
    expect(await refund()).toEqual({ ok: true, note: expect.stringContaining('left out') })
    await refund()
    const [first, second] = execute.mock.calls.map(([, { idempotencyKey }]) => idempotencyKey)
    expect(second).not.toBe(first)
  })

  test.each([
    ['an error', (text) => new Error(text)],
    ['a ToolError', (text) => new ToolError('own', text)],
  ])("%s's text is cut at 2,000, between characters", async (_, toError) => {
    open(() => [read(() => Promise.reject(toError('😀'.repeat(3_000_000))))])
    expect((await call('read')).error).toBe(`${'😀'.repeat(999)}…`)
  })

  test('all text that reaches an agent is well-formed', async () => {
    const half = '😀'[0]
    const probe = {}
    const inputSchema = z.object({ fail: z.literal(false, '😀'.repeat(400)).optional() })
    open(() => [
      read(() => ({ [half]: [`a${half}`, '\\ud83d', '😀'] }), { inputSchema, description: half }),
      context({ name: 'note', description: 'A note.', value: half }),
      pageAgent({}, probe),
    ])
    await waitForTool('read')
    const agent = probe.current
    expect(await agent.call('read')).toEqual({ '\ufffd': ['a\ufffd', '\\ud83d', '😀'] })
    expect((await agent.call('get_page_context')).note.value).toBe('\ufffd')
    expect((await agent.list()).at(-1).description).toBe('\ufffd')
    const { error, issues } = await agent.call('read', { fail: true })
    expect([error.isWellFormed(), issues[0].message]).toEqual([true, `${'😀'.repeat(249)}…`])
  })

  test("the browser's agent can tell an empty text from no result", async () => {
    open(() => [read(() => '')])
    expect(await call('read')).toEqual({ ok: true, note: 'The result is an empty text.' })
  })

  test.each([
    ['false', () => false, 'declined'],
    ['null', async () => null, 'declined'],
    [
      'a dismissed prompt',
      () => Promise.reject(new DOMException('', 'NotAllowedError')),
      'declined',
    ],
    ['a ToolError', () => Promise.reject(new ToolError('no_passkey', 'Add one.')), 'no_passkey'],
    ['a fetch that fails', () => fetch('data:no comma'), 'failed'],
    ['a 503', () => new Response('', { status: 503 }), 'failed'],
  ])('a verify that ends with %s runs nothing', async (_, verify, code) => {
    const execute = vi.fn()
    openApproving(() => [refundTool({}, { execute, confirm: () => ({ title: 'Refund', verify }) })])
    expect(await refund()).toMatchObject(failure(code))
    expect(execute).not.toHaveBeenCalled()
  })

  test.each([undefined, 'read', 'draft'])(
    'consequentialHint makes a commit of effect %s, which shows its title and input',
    async (effect) => {
      const execute = vi.fn()
      const annotations = { consequentialHint: true }
      const options = { title: 'Refund', effect, confirm: undefined, annotations, execute }
      const app = open(() => [refundTool({}, options)])
      const answer = refund()
      const request = await app.asked.next()
      expect(request.input).toMatchObject({ title: 'Refund', details: { amount: '5' } })
      request.resolve(false)
      expect(await answer).toMatchObject(failure('declined'))
      expect(execute).not.toHaveBeenCalled()
      expect((await findTool('refund')).annotations.readOnlyHint).toBe(false)
    },
  )

  test('details show null as empty, and a Set as a list', async () => {
    const details = { To: new Set(['Ada', 'Sam']), Manager: null, Gone: undefined }
    const app = openApproving(() => [
      refundTool({}, { confirm: () => ({ title: 'Send', details }) }),
    ])
    await refund()
    expect(app.requests[0].details).toEqual({ To: '["Ada","Sam"]', Manager: '' })
  })

  test.each([
    ['a Map', { To: new Map([[1, 2]]) }],
    ['a promise', { To: Promise.resolve('Ada') }],
    ['a function in a list', { To: [() => 'Ada'] }],
    ['a Map in place of the rows', new Map([['To', 'Ada']])],
  ])('details with %s fail the call, and nobody is asked', async (_, details) => {
    const app = openApproving(() => [
      refundTool({}, { confirm: () => ({ title: 'Send', details }) }),
    ])
    expect(await refund()).toMatchObject(failure('failed'))
    expect(app.requests).toEqual([])
  })

  test.each([
    [undefined, 1],
    [false, 0],
  ])('with storage %s, sessionStorage has %i items after a lost reply', async (storage, count) => {
    const execute = () => Promise.reject(new Error('Lost.'))
    open(() => [refundTool({}, { execute })], { confirm: () => true, storage })
    sessionStorage.removeItem('toolmount:attempts')
    await refund()
    expect(Object.keys(sessionStorage).filter((key) => /^toolmount/.test(key))).toHaveLength(count)
  })

  test('a call on another path waits for the run there, and then asks for its own', async () => {
    const execute = gated()
    const confirm = vi.fn(() => 'Close this ticket?')
    const app = open(() => [refundTool({}, { confirm, execute })], {
      state: { location: '/tickets/1' },
    })
    const first = refund()
    await app.answer(true)
    const slow = await execute.next()
    await app.set({ location: '/tickets/2' })
    const second = refund()
    await expect.poll(() => confirm).toHaveBeenCalledTimes(3)
    expect(app.asked).toHaveBeenCalledOnce()

    slow.resolve('closed 1')
    await app.answer(true)
    const own = await execute.next()
    own.resolve('closed 2')
    expect([await first, await second]).toEqual(['closed 1', 'closed 2'])
    expect(own.idempotencyKey).not.toBe(slow.idempotencyKey)
  })
})
