// Any router, through the provider's `pending`.
import { createRegistry } from '@toolmount/core'
import { expect, test, vi } from 'vitest'
import { call, waitForTool } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { scope, shownText, tool } from '../support/tree.js'
import { failure, refundDraft, refundTool, untilArrived } from './support.js'

eachBinding((mount) => {
  test('a prepare whose draft goes with the page that was left is no success', async () => {
    const app = mount(() => [refundDraft({}, {}, { route: '/orders/:id' })], {
      state: { location: '/orders/1', pending: true },
      provider: ({ location, pending }) => ({ location, pending }),
    })
    const result = call('prepare', { amount: 5 })
    await expect.poll(shownText).toBe('{"amount":5}')
    await app.set({ location: '/orders/2', pending: false })
    expect(await result).toMatchObject(failure('cancelled'))
    expect(shownText()).toBe('')
  })

  test.each([
    ['another record', { location: '/orders/2' }, { id: '2' }],
    ['another record than it has been told of', { location: '/orders/2' }, failure('stale')],
    ['another account', { account: 'b' }, failure('cancelled')],
    ['a sign-out and back', [{ account: 'b' }, { account: undefined }], failure('cancelled')],
    ['a tool for other origins', { exposedTo: ['https://a.example'] }, failure('cancelled')],
    ['a namesake that asks nobody', { effect: 'draft', confirm: undefined }, failure('cancelled')],
  ])('a commit that waited for the router finds %s', async (_, next, expected) => {
    const confirm = vi.fn(() => true)
    const registry = createRegistry({ confirm })
    const execute = (_, { params }) => params
    const app = mount(
      ({ account, location, pending, ...options }) => [
        scope({ resetKey: account }, [
          refundTool({}, { route: '/orders/:id', execute, ...options }),
        ]),
        tool({ name: 'look', description: 'Looks.', effect: 'read', execute }),
      ],
      {
        state: { location: '/orders/1', pending: true },
        provider: ({ location, pending }) => ({ registry, location, pending }),
      },
    )
    await waitForTool('refund')
    const result = call('refund', { amount: 5 })
    await (expected.code === 'stale' ? call('look') : untilArrived(1))
    expect(confirm).not.toHaveBeenCalled()
    for (const change of [next].flat()) await app.set(change)
    await app.set({ pending: false })
    expect(await result).toMatchObject(expected)
  })
})
