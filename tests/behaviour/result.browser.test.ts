import { createRegistry } from '@toolmount/core'
import { afterEach, expect, test, vi } from 'vitest'
import * as z from 'zod'
import { call, expectLog } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { context, kept, pending, shownText, text, tool } from '../support/tree.js'

afterEach(() => vi.useRealTimers())

const action = (options) => tool({ name: 'act', description: 'Acts.', execute() {}, ...options })
const section = (name, value) => context({ name, description: 'A section.', value })
const commit = { effect: 'commit', confirm: () => 'Do it?' }
const approving = () => {
  const registry = createRegistry({ confirm: () => true })
  return () => ({ registry })
}

/** Lets the waits for the page run out, while real tasks and renders go on. */
async function withFastClock(answer) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() })
  const timer = setInterval(() => vi.setSystemTime(Date.now() + 100), 5)
  const startedAt = Date.now()
  return { answer: await answer.finally(() => clearInterval(timer)), ms: Date.now() - startedAt }
}

eachBinding((mount) => {
  /** `execute` starts a load, which the test ends with `app.set`. */
  function mountTable(options = {}, provider = undefined) {
    const app = mount(
      ({ rows, loading }) => [
        action({ execute: () => app.update({ loading: true }), result: () => rows, ...options }),
        pending(loading),
        text(loading ? 'loading' : 'loaded'),
      ],
      { state: { rows: ['old'], loading: false }, provider },
    )
    return app
  }

  test('old rows: `result` answers from the next render, with the value and the input', async () => {
    const app = mount(
      ({ status }) => [
        action({
          inputSchema: z.object({ status: z.string(), page: z.number().default(1) }),
          execute: (input) => (app.update(input), 'from execute'),
          result: (value, input) => ({ status, value, input }),
        }),
      ],
      { state: { status: 'open' } },
    )
    expect(await call('act', { status: 'closed' })).toEqual({
      status: 'closed',
      value: 'from execute',
      input: { status: 'closed', page: 1 },
    })
  })

  test.each(['draft', 'read'])("a %s's `result` waits past the usual 2 s", async (effect) => {
    const app = mountTable({ effect })
    const answer = withFastClock(call('act'))
    const startedAt = Date.now()
    await vi.waitUntil(() => Date.now() - startedAt > 6000, { timeout: 20_000 })
    await app.set({ rows: ['new'], loading: false })
    expect((await answer).answer).toEqual(['new'])
  })

  test('`outputSchema` checks the answer, and the value of `execute` is never sent', async () => {
    const app = mount(
      ({ answer }) => [
        action({
          outputSchema: z.object({ total: z.number() }),
          execute: () => ({ secret: 1n }),
          result: () => answer,
        }),
      ],
      { state: { answer: { total: 1, extra: 2 } } },
    )
    expect(await call('act')).toEqual({ total: 1 })
    await app.set({ answer: { total: 'one' } })
    expect(await call('act')).toMatchObject({ code: 'invalid_output' })
  })

  test('a tool that has left answers ok, though the next page never loads', async () => {
    const result = vi.fn()
    const app = mount(({ gone }) => [
      !gone && action({ execute: () => (app.update({ gone: true }), 'secret'), result }),
      pending(!!gone),
    ])
    expect((await withFastClock(call('act'))).answer).toEqual({ ok: true })
    expect(result).not.toHaveBeenCalled()
  })

  test('a read whose record has changed before its `result` is no success', async () => {
    const result = vi.fn()
    const execute = () => app.update({ resetKey: 2 })
    const app = mount(({ resetKey }) => [action({ effect: 'read', resetKey, execute, result })])
    expect(await call('act')).toMatchObject({ ok: false, code: 'cancelled' })
    expect(result).not.toHaveBeenCalled()
  })

  test.each([
    ['draft', 'outcome_unknown'],
    ['read', 'timeout'],
  ])('a %s whose page does not load in time answers %s', async (effect, code) => {
    const result = vi.fn()
    mountTable({ effect, timeoutMs: 300, result })
    expect(await call('act')).toMatchObject({ code, error: expect.stringMatching(/not load/) })
    expect(result).not.toHaveBeenCalled()
  })

  test('a `result` that throws fails the call', async () => {
    mount(() => [action({ result: () => Promise.reject(new Error('The server said 500')) })])
    expect(await call('act')).toEqual({ ok: false, code: 'failed', error: 'The server said 500' })
  })

  test.each([
    ['throws', { result: () => Promise.reject(new Error('No rows')) }],
    ['hangs', { result: () => new Promise(() => {}) }],
    ['is invalid', { result: () => 1, outputSchema: z.object({}) }],
  ])('a commit whose `result` %s is done, and the next is a new action', async (_, options) => {
    expectLog('error')
    const keys = []
    const execute = (_, { idempotencyKey }) => keys.push(idempotencyKey)
    mount(() => [action({ ...commit, timeoutMs: 300, execute, ...options })], {
      provider: approving(),
    })
    expect([await call('act'), await call('act')]).toEqual([{ ok: true }, { ok: true }])
    expect(new Set(keys).size).toBe(2)
  })

  test('a commit whose page does not load is done', async () => {
    mountTable({ ...commit, timeoutMs: 300 }, approving())
    expect(await call('act')).toEqual({ ok: true })
  })

  test('a call with no `result` waits for a load, but only for the usual time', async () => {
    const app = mountTable({ result: undefined })
    const first = call('act').then(shownText)
    await expect.poll(shownText).toBe('loading')
    await app.set({ loading: false })
    expect(await first).toBe('loaded')

    const { answer, ms } = await withFastClock(call('act'))
    expect(answer).toEqual({ ok: true })
    expect(ms).toBeLessThan(4500)
  })

  test('a hidden component that is loading holds up nothing', async () => {
    const app = mount(
      ({ shown }) => [action({ result: () => 'rows' }), kept(shown, [pending(true)])],
      { state: { shown: true } },
    )
    await app.set({ shown: false })
    expect(await call('act')).toBe('rows')
  })

  test('two components that poll in turns do not starve a call', async () => {
    const app = mount(
      ({ turn }) => [
        action({ timeoutMs: 10_000, result: () => 'rows' }),
        pending(turn % 2 === 0, 'even'),
        pending(turn % 2 === 1, 'odd'),
      ],
      { state: { turn: 0 } },
    )
    let turn = 0
    const timer = setInterval(() => app.update({ turn: ++turn }), 30)
    expect(await call('act').finally(() => clearInterval(timer))).toBe('rows')
  })

  test('a load that starts when another ends is waited for too', async () => {
    const app = mount(
      ({ step }) => [
        action({ execute: () => app.update({ step: 'debounce' }), result: () => step }),
        pending(step === 'debounce', 'search box'),
        pending(step === 'fetch', 'table'),
        text(step),
      ],
      { state: { step: 'idle' } },
    )
    const answer = call('act')
    await expect.poll(shownText).toBe('debounce')
    await app.set({ step: 'fetch' })
    setTimeout(() => app.update({ step: 'done' }), 100)
    expect(await answer).toBe('done')
  })

  test('still loading: `get_page_context` waits, and says so if it has to give up', async () => {
    const app = mount(({ total }) => [section('table', { total }), pending(!total)], {
      state: { total: 0 },
    })
    const { answer, ms } = await withFastClock(call('get_page_context'))
    expect(answer).toMatchObject({ loading: true, table: { value: { total: 0 } } })
    expect(ms).toBeGreaterThan(4500)
    vi.useRealTimers()

    setTimeout(() => app.update({ total: 7 }), 100)
    expect(await call('get_page_context')).toEqual({
      table: { description: 'A section.', value: { total: 7 } },
    })
  })

  test('hanging section: only its own value is lost, and by name it may take longer', async () => {
    const slow = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 8000, 'late')))
    mount(() => [section('slow', slow), section('quick', 1)])
    await call('get_page_context', { name: 'quick' })
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    const answers = [call('get_page_context'), call('get_page_context', { name: 'slow' })]
    await vi.waitUntil(() => slow.mock.calls.length === 2)
    await vi.advanceTimersByTimeAsync(8000)
    expect(await answers[0]).toMatchObject({
      quick: { value: 1 },
      slow: { error: expect.stringMatching(/too long/) },
    })
    expect(await answers[1]).toMatchObject({ slow: { value: 'late' } })
  })
})
