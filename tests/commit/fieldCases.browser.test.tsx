// The built-in dialog, answered with real clicks.
import * as Radix from '@radix-ui/react-dialog'
import { render } from '@testing-library/react/pure'
import { expect, onTestFinished, test, vi } from 'vitest'
import { page, userEvent } from 'vitest/browser'
import { call, execute, expectLog, expectTools, waitForTool } from '../support/agent.js'
import { shownText, status } from '../support/tree.js'
import { eachShop, failure, gated, refundDraft, refundTool } from './support.js'

const dialogs = () => document.querySelectorAll('toolmount-confirm')
const button = (name) => page.getByRole('button', { name, exact: true })
const opened = () => expect.element(button('Confirm')).toBeVisible()
const click = (name) => button(name).click()

eachShop((openShop) => {
  const open = (view, options) => openShop(view, { confirm: undefined, ...options })

  test('Confirm runs what the dialog shows, and Cancel runs nothing', async () => {
    const run = vi.fn(() => 'sent')
    open((state) => [refundTool(state, { execute: run })])
    const declined = call('refund', { amount: 5 })
    await click('Cancel')
    expect(await declined).toMatchObject(failure('declined'))
    expect(run).not.toHaveBeenCalled()

    const approved = call('refund', { amount: 7 })
    await opened()
    expect(dialogs()[0].shadowRoot.textContent).toMatch(/AI agent.*Send refund.*Order2Amount7/)
    await click('Confirm')
    expect(await approved).toBe('sent')
    expect(run).toHaveBeenCalledExactlyOnceWith({ amount: 7 }, expect.anything())
  })

  test('wrong target: the route moves under the dialog, which closes', async () => {
    const run = vi.fn()
    history.pushState(null, '', '/orders/2')
    const app = open((state) => [refundTool(state, { execute: run })])
    const result = call('refund', { amount: 5 })
    await opened()
    history.pushState(null, '', '/orders/3')
    await app.set({ order: 3 })
    expect(await result).toMatchObject(failure('cancelled'))
    expect(dialogs()).toHaveLength(0)
    expect(run).not.toHaveBeenCalled()
  })

  test('wrong target: the order changes with no change of URL, and the person approves', async () => {
    const run = vi.fn()
    const app = open((state) => [refundTool(state, { execute: run })])
    const result = call('refund', { amount: 5 })
    await opened()
    await app.set({ order: 3 })
    await click('Confirm')
    expect(await result).toMatchObject(failure('stale'))
    expect(run).not.toHaveBeenCalled()
  })

  test('late approval: after the agent cancels, a click where Confirm was runs nothing', async () => {
    const run = vi.fn()
    const app = open((state) => [refundTool(state, { execute: run })])
    const controller = new AbortController()
    const result = call('refund', { amount: 5 }, { signal: controller.signal })
    await opened()
    const { x, y } = button('Confirm').element().getBoundingClientRect()
    controller.abort()
    await expect(result).rejects.toThrow()
    await expect.poll(() => app.events.at(-1)).toMatchObject({ outcome: 'cancelled' })
    expect(dialogs()).toHaveLength(0)
    await userEvent.click(document.documentElement, {
      position: { x: x + 9, y: y + 9 },
      force: true,
    })
    expect(run).not.toHaveBeenCalled()
  })

  test('orphan: 1,000 commits at once open one dialog, and the first is unharmed', async () => {
    const app = open((state) => [refundTool(state)])
    const handle = await waitForTool('refund')
    const [first, ...rest] = Array.from({ length: 1000 }, (_, n) =>
      execute(handle, { amount: n + 1 }),
    )
    expect((await Promise.all(rest)).map(({ code }) => code)).toEqual(Array(999).fill('busy'))
    await opened()
    expect(dialogs()).toHaveLength(1)
    await click('Confirm')
    expect(await first).toEqual({ order: 2, amount: 1 })
    expect(app.events.filter(({ action }) => action === 'requested')).toHaveLength(1)
    expect(app.events.filter(({ type }) => type === 'call')).toHaveLength(1000)
  })

  test('lost edit: a second prepare is a conflict, and the edit is what is sent', async () => {
    const form = {}
    open(() => [refundDraft(form)])
    const { draftId } = await call('prepare', { amount: 5 })
    form.current.edit({ amount: 4 })
    expect(await call('prepare', { amount: 6 })).toMatchObject(failure('conflict'))
    expect(shownText()).toBe('{"amount":4}')
    const result = call('send', { draftId })
    await click('Confirm')
    expect(await result).toEqual({ amount: 400 })
  })

  test('late swap: the order changes while the passkey prompt is open', async () => {
    const verify = gated()
    const run = vi.fn()
    const app = open(({ order = 2 }) => [
      refundTool({}, { confirm: () => ({ title: `Refund ${order}`, verify }), execute: run }),
    ])
    const result = call('refund', { amount: 5 })
    await click('Confirm')
    const prompt = await verify.next()
    app.update({ order: 3 })
    prompt.resolve('assertion')
    expect(await result).toMatchObject(failure('stale'))
    expect(run).not.toHaveBeenCalled()
  })

  test('double refund: after a time-out, the same refund prepared anew has the same key', async () => {
    const run = gated()
    const app = open(({ timeoutMs }) => [refundDraft({}, { execute: run, timeoutMs })], {
      state: { timeoutMs: 20 },
    })
    async function refund() {
      const { draftId } = await call('prepare', { amount: 5 })
      const result = call('send', { draftId })
      await click('Confirm')
      return { result, ...(await run.next()) }
    }
    const first = await refund()
    expect(await first.result).toMatchObject(failure('outcome_unknown'))
    first.resolve('refunded')

    await app.set({ timeoutMs: undefined })
    const second = await refund()
    expect(second.idempotencyKey).toBe(first.idempotencyKey)
    second.resolve('refunded')
    expect(await second.result).toBe('refunded')
  })

  test('parsed twice: the form shows euros, and execute gets cents', async () => {
    open(() => [refundDraft({})])
    const { draftId } = await call('prepare', { amount: 12.5 })
    expect(shownText()).toBe('{"amount":12.5}')
    const result = call('send', { draftId })
    await opened()
    expect(dialogs()[0].shadowRoot.textContent).toContain('Cents1250Changes')
    await click('Confirm')
    expect(await result).toEqual({ amount: 1250 })
  })

  test('row tools: 200 rows that declare one commit list nothing, and say to take an id', async () => {
    const log = expectLog('error')
    const probe = {}
    const row = (_, order) => ({ ...refundTool({ order }), key: order })
    const app = open(({ length }) => [...Array.from({ length }, row), status('refund', probe)], {
      state: { length: 200 },
    })
    await expect.poll(() => probe.current.error?.message).toMatch(/takes an id/)
    await expectTools()
    expect(log).toHaveBeenCalledOnce()

    await app.set({ length: 1 })
    const result = call('refund', { amount: 5 })
    await click('Confirm')
    expect(await result).toEqual({ order: 0, amount: 5 })
  })

  test("modal under modal: Confirm works above a Radix dialog, and the app's dialog stays", async () => {
    const onOpenChange = vi.fn()
    const { unmount } = render(
      <Radix.Root defaultOpen onOpenChange={onOpenChange}>
        <Radix.Portal>
          <Radix.Overlay style={{ position: 'fixed', inset: 0 }} />
          <Radix.Content aria-describedby={undefined} style={{ position: 'fixed' }}>
            <Radix.Title>Edit order</Radix.Title>
          </Radix.Content>
        </Radix.Portal>
      </Radix.Root>,
    )
    onTestFinished(unmount)
    await expect.poll(() => document.body.style.pointerEvents).toBe('none')
    open((state) => [refundTool(state)])
    const result = call('refund', { amount: 5 })
    await click('Confirm')
    expect(await result).toEqual({ order: 2, amount: 5 })
    expect(onOpenChange).not.toHaveBeenCalled()
    await expect.element(page.getByText('Edit order')).toBeVisible()
  })
})
