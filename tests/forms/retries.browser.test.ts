import { getRegistry } from '@toolmount/core/binding'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { call, expectLog } from '../support/agent.js'
import { control, eachFormBinding, theButton, theForm } from './renderForm.js'

const FORM =
  '<input name="a"><input name="b"><input type="hidden" name="csrf" value="1"><button>Go</button>'
const start = location.href
const never = () => new Promise(() => {})
const keysOf = ({ mock }) => mock.calls.map(([, { idempotencyKey }]) => idempotencyKey)

let asked
beforeEach(() => void (getRegistry().options.confirm = asked = vi.fn(() => true)))
afterEach(() => {
  delete getRegistry().options.confirm
  history.replaceState(null, '', start)
  vi.useRealTimers()
})

eachFormBinding((mount) => {
  /** Keys belong to the document, so each test has a record of its own. */
  function open(options, view = FORM) {
    const record = crypto.randomUUID()
    return mount(({ id }) => ({ autoSubmit: true, resetKey: `${record} ${id}`, ...options }), view)
  }
  const confirmed = { confirm: ({ a }) => `Send ${a}` }

  test('other values: a field that the dialog omits makes a new key, and a token does not', async () => {
    expectLog('error')
    const onSubmit = vi.fn(() => Promise.reject(new Error('No reply came.')))
    open({ ...confirmed, onSubmit })
    await call('book', { a: 'x' })
    control('csrf').value = '2'
    await call('book', { a: 'x' })
    await userEvent.click(theButton())
    await userEvent.fill(control('b'), 'corrected')
    await call('book', { a: 'x' })
    const keys = keysOf(onSubmit)
    expect(keys.map((key) => key === keys[0])).toEqual([true, true, true, false])
    expect(asked.mock.calls.map(([{ retry }]) => retry)).toEqual([undefined, true, undefined])
  })

  test("the person's double press saves once, and the same values for another record again", async () => {
    const onSubmit = vi.fn(never)
    const app = open({ onSubmit })
    await userEvent.dblClick(theButton())
    expect(onSubmit).toHaveBeenCalledOnce()
    await app.set({ id: 2 })
    await userEvent.click(theButton())
    expect(new Set(keysOf(onSubmit)).size).toBe(2)
  })

  test('a save that the person left behind is in doubt when the agent repeats it', async () => {
    const onSubmit = vi.fn(() => 'saved').mockImplementationOnce(never)
    const app = open({ ...confirmed, onSubmit })
    await userEvent.click(theButton())
    await app.set({ id: 2 })
    await app.set({ id: undefined })
    expect(await call('book')).toBe('saved')
    expect(asked.mock.calls[0][0].retry).toBe(true)
    expect(new Set(keysOf(onSubmit)).size).toBe(1)
  })

  test('own URL: a form that mirrors a field into the query is asked about and sent', async () => {
    open({ ...confirmed, onSubmit: ({ a }) => ({ a }) }, ({ h, form }) =>
      h(
        'form',
        {
          ...form.props,
          onInput: ({ target }) => history.replaceState(null, '', `?a=${target.value}`),
        },
        h('input', { name: 'a' }),
      ),
    )
    expect(await call('book', { a: 'x' })).toEqual({ a: 'x' })
    expect([location.search, asked.mock.calls.length]).toEqual(['?a=x', 1])
  })

  test('a change of URL before the fill is not the fill’s own', async () => {
    const authorize = () => (history.replaceState(null, '', '?elsewhere'), true)
    open({ ...confirmed, authorize, onSubmit: vi.fn() })
    expect(await call('book', { a: 'x' })).toMatchObject({ code: 'cancelled' })
    expect(control('a').value).toBe('')
  })

  test.each([
    ['a confirmed form', confirmed],
    ['a form that asks nobody', {}],
  ])('hung run: the second retry of %s runs, with the same key', async (_, options) => {
    const onSubmit = vi.fn(() => 'saved').mockImplementationOnce(never)
    open({ ...options, onSubmit, timeoutMs: 20 })
    const results = []
    for (let n = 0; n < 3; n++) results.push(await call('book', { a: 'x' }))
    expect(results).toMatchObject([
      { code: 'outcome_unknown' },
      { code: 'outcome_unknown' },
      'saved',
    ])
    expect(keysOf(onSubmit)).toEqual(Array(2).fill(keysOf(onSubmit)[0]))
  })

  test('hung run: the form is not busy for other values once it has timed out', async () => {
    open({ onSubmit: vi.fn(() => 'saved').mockImplementationOnce(never), timeoutMs: 20 })
    await call('book', { a: 'x' })
    expect(await call('book', { a: 'y' })).toBe('saved')
  })

  test("hung run: the person's press runs again once their first retry has timed out", async () => {
    const onSubmit = vi.fn(never)
    open({ onSubmit })
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] })
    const runsAfter = async (ms) => {
      await vi.advanceTimersByTimeAsync(ms)
      theForm().requestSubmit()
      return onSubmit.mock.calls.length
    }
    expect([await runsAfter(0), await runsAfter(1000), await runsAfter(29_000)]).toEqual([1, 1, 1])
    expect(await runsAfter(1000)).toBe(2)
    expect(new Set(keysOf(onSubmit)).size).toBe(1)
  })
})
