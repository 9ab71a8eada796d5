import { getRegistry } from '@toolmount/core/binding'
import { createTestAgent } from '@toolmount/testing'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { call, expectLog } from '../support/agent.js'
import released from './fixtures/stored-form-keys-v1.json'
import { control, eachFormBinding, theButton } from './renderForm.js'

const formWith = (hidden) =>
  `<input name="sum"><input type="hidden" value="1" ${hidden}><button>Pay</button>`
const INVOICE = formWith('name="invoice"')
const confirm = ({ sum }) => `Pay ${sum}`
const pay = () => call('book', { sum: '50' })
const setHidden = (value) => (document.querySelector('[type="hidden"]').value = value)

let asked
beforeEach(() => {
  expectLog('error')
  asked = vi.fn(() => true)
  Object.assign(getRegistry().options, { confirm: asked, storage: sessionStorage })
})
afterEach(() => {
  // Disposing of a test agent forgets the keys in memory, as a reload does.
  createTestAgent().dispose()
  sessionStorage.clear()
  delete getRegistry().options.confirm
  delete getRegistry().options.storage
})

eachFormBinding((mount) => {
  /** Each save loses its reply. Returns the keys that it was given. */
  function open(view, options = { confirm }) {
    const keys = []
    function onSubmit(_, { idempotencyKey }) {
      keys.push(idempotencyKey)
      throw new Error('No reply came.')
    }
    mount({ autoSubmit: true, onSubmit, ...options }, view)
    return keys
  }
  const warnings = () => asked.mock.calls.map(([{ retry }]) => !!retry)

  test('the same sum for another invoice has its own key, and a warning', async () => {
    const keys = open(INVOICE)
    await pay()
    setHidden('2')
    await pay()
    await userEvent.click(theButton())
    setHidden('1')
    await pay()
    expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 1, 1, 0])
    expect(warnings()).toEqual([false, true, true])
  })

  test('another sum for another invoice has no warning', async () => {
    open(INVOICE, { confirm: () => 'Pay' })
    await pay()
    setHidden('2')
    await call('book', { sum: '60' })
    expect(warnings()).toEqual([false, false])
  })

  test.each([
    ['name="invoice"', 2],
    ['name="token"', 2],
    ['name="annonce"', 2],
    ['name="slot_timestamp"', 2],
    ['name="trace" data-tool-ignore="false"', 2],
    ['name="trace" data-tool-ignore', 1],
    ['name="csrfmiddlewaretoken"', 1],
    ['name="authenticity_token"', 1],
    ['name="order[_token]"', 1],
    ['name="__RequestVerificationToken"', 1],
    ['name="_wpnonce"', 1],
    ['name="g-recaptcha-response"', 1],
    ['name="formTimestamp"', 1],
  ])('with no confirmation, a change of %s makes %i keys', async (hidden, count) => {
    const keys = open(formWith(hidden), {})
    await pay()
    setHidden('2')
    await pay()
    expect([keys.length, new Set(keys).size]).toEqual([2, count])
  })

  test('a token that rotates under the confirmation is sent as it is then', async () => {
    asked.mockImplementation(() => !!setHidden('2'))
    mount({ autoSubmit: true, confirm, onSubmit: (values) => values }, formWith('name="csrf"'))
    expect(await pay()).toEqual({ sum: '50', csrf: '2' })
  })

  test('a field on screen counts whatever its name', async () => {
    const keys = open('<input name="sum"><input name="timestamp">')
    await pay()
    await userEvent.fill(control('timestamp'), '2')
    await pay()
    expect(new Set(keys).size).toBe(2)
  })

  test.each([
    ['a confirmed form', { confirm }, 0],
    ['a form that asks nobody', {}, 1],
  ])(
    'the key that version 1 stored for %s names its retry, and only that',
    async (_, options, at) => {
      const stored = { ...released.attempts[at], at: Date.now() }
      sessionStorage.setItem(
        'toolmount:attempts',
        JSON.stringify({ version: 1, attempts: [stored] }),
      )
      const keys = open(`${INVOICE}<input type="hidden" name="csrf" value="abc">`, options)
      await pay()
      setHidden('2')
      await pay()
      expect(keys.map((key) => key === stored.key)).toEqual([true, false])
    },
  )
})
