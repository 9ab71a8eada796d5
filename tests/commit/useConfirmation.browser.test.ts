import { createTestAgent } from '@toolmount/testing'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { call } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { confirmation } from '../support/tree.js'
import { eachShop, failure, refundTool } from './support.js'

const isGuarded = () => !!document.querySelector('toolmount-cover')

afterEach(() => expect.poll(isGuarded).toBe(false))

eachShop((open) => {
  function openWithDialog(options = () => ({}), state = {}) {
    vi.spyOn(performance, 'now').mockReturnValue(0)
    const dialog = {}
    const app = open((now) => [refundTool({}, options(now)), !now.gone && confirmation(dialog)], {
      state,
    })
    async function ask(amount = 5) {
      const result = call('refund', { amount })
      const request = await vi.waitUntil(() => dialog.current.request, { timeout: 10_000 })
      return { result, request }
    }
    return { app, dialog, ask }
  }

  test('`approve` does nothing in each request’s first 400 ms', async () => {
    const execute = vi.fn()
    const { app, dialog, ask } = openWithDialog(() => ({ execute }))
    expect(dialog.current.request).toBeUndefined()

    const first = await ask()
    expect(first.request).toMatchObject({ tool: 'refund', details: { Amount: '5' } })
    performance.now.mockReturnValue(400)
    dialog.current.approve()
    expect(isGuarded()).toBe(true)
    expect(await first.result).toEqual({ ok: true })
    expect(dialog.current.request).toBeUndefined()

    const second = await ask()
    performance.now.mockReturnValue(799)
    dialog.current.approve()
    dialog.current.decline()
    expect(await second.result).toMatchObject(failure('declined'))
    expect(execute).toHaveBeenCalledOnce()
    expect(app.asked).not.toHaveBeenCalled()
  })

  test.each(['approve', 'decline'])('`%s` answers no later request than its own', async (way) => {
    const { dialog, ask } = openWithDialog()
    const first = await ask(5)
    const rendered = dialog.current[way]
    dialog.current.decline()
    await first.result

    const second = await ask(500)
    performance.now.mockReturnValue(400)
    rendered()
    dialog.current[way === 'approve' ? 'decline' : 'approve']()
    expect(await second.result).toMatchObject(
      way === 'approve' ? failure('declined') : { amount: 500 },
    )
  })

  test('characters that could disguise a value are spelled out', async () => {
    const confirm = () => ({ title: 'Pay \u202Eevil', details: { 'T\u200Bo': 'ad\u200Ba' } })
    const { dialog, ask } = openWithDialog(() => ({ confirm }))
    const { request, result } = await ask()
    expect(request.title).toBe('Pay [U+202E]evil')
    expect(request.details).toEqual({ 'T[U+200B]o': 'ad[U+200B]a' })
    performance.now.mockReturnValue(400)
    dialog.current.approve()
    expect(await result).toMatchObject({ amount: 5 })
  })

  test('unmounting withdraws the request, and the registry’s confirmer asks again', async () => {
    const { app, ask } = openWithDialog()
    const { result } = await ask()
    await app.set({ gone: true })
    expect(await result).toMatchObject(failure('cancelled'))
    expect(app.events).toContainEqual(expect.objectContaining({ action: 'withdrawn' }))

    const again = call('refund', { amount: 5 })
    await app.answer(true)
    expect(await again).toEqual({ order: 2, amount: 5 })
  })

  test('`data` reaches the request as a copy, and a change in it is `stale`', async () => {
    const lines = [{ sku: 'a', count: 1 }]
    const details = { Urgent: false, Tags: ['a, b', 2] }
    const { dialog, ask } = openWithDialog(() => ({
      confirm: () => ({ title: 'Send refund', details, data: { lines } }),
    }))
    const { result, request } = await ask()
    lines[0].count = 2
    expect(request.data).toEqual({ lines: [{ sku: 'a', count: 1 }] })
    expect(request.details).toEqual({ Urgent: 'false', Tags: '["a, b",2]' })
    performance.now.mockReturnValue(400)
    dialog.current.approve()
    expect(await result).toMatchObject(failure('stale'))
  })
})

eachBinding((mount) => {
  test('a test agent outranks it, even one made earlier', async () => {
    const agent = createTestAgent()
    onTestFinished(() => agent.dispose())
    const dialog = {}
    mount(() => [refundTool({}), confirmation(dialog)])
    const result = agent.call('refund', { amount: 5 })
    await agent.confirmation()
    expect(dialog.current.request).toBeUndefined()
    await agent.approve()
    expect(await result).toEqual({ order: 2, amount: 5 })
  })
})
