// Calls to several tools that arrive together.
import { expect, test, vi } from 'vitest'
import { eachShop, failure, gated, refundTool, untilArrived } from '../commit/support.js'
import { execute as callWith, waitForTool } from '../support/agent.js'
import { navigation, scope, shownText, text, tool } from '../support/tree.js'

const named = (name, execute, options) =>
  tool({ name, description: 'A tool.', execute, ...options })

/** Sends the calls in one task. An entry is a name, or a name and an input. */
async function together(...entries) {
  const calls = entries.map((entry) => [entry].flat())
  const handles = await Promise.all(calls.map(([name]) => waitForTool(name)))
  return handles.map((handle, index) => callWith(handle, calls[index][1]))
}

eachShop((open) => {
  test('each starts on the render that the earlier ones made', async () => {
    const app = open(({ filter = {} }) => {
      const set = (patch, calls) => async () => {
        await untilArrived(calls)
        app.update({ filter: { ...filter, ...patch } })
      }
      return [
        named('set_colour', set({ colour: 'red' }, 3)),
        named('set_size', set({ size: 'L' }, 2)),
        named('get_filter', () => filter, { effect: 'read' }),
        text(JSON.stringify(filter)),
      ]
    })
    const answers = await Promise.all(await together('set_colour', 'set_size', 'get_filter'))
    expect(answers[2]).toEqual({ colour: 'red', size: 'L' })
    expect(JSON.parse(shownText())).toEqual(answers[2])
  })

  test('a call goes to the record that the call before it opened', async () => {
    const app = open(({ order = 1 }) => [
      named('open', () => untilArrived(2).then(() => app.update({ order: 2 }))),
      { ...refundTool({ order }, { resetKey: order }), key: order },
    ])
    const [, refund] = await together('open', ['refund', { amount: 5 }])
    await app.answer(true)
    expect(await refund).toEqual({ order: 2, amount: 5 })
  })

  test.each([
    ['changes the account', { account: 2 }],
    ['removes its tool', { isGone: true }],
    ['makes its tool a write', { effect: 'draft' }],
  ])('a call is cancelled if the one before it %s', async (_, patch) => {
    const execute = vi.fn()
    const app = open(({ account = 1, isGone, effect = 'read' }) => [
      named('first', () => untilArrived(2).then(() => app.update(patch))),
      scope({ resetKey: account }, [!isGone && named('second', execute, { effect })]),
    ])
    const [, second] = await together('first', 'second')
    expect(await second).toMatchObject(failure('cancelled'))
    expect(execute).not.toHaveBeenCalled()
  })

  test("one tool's slow handler holds the others for 2 s, however many calls wait for it", async () => {
    const [slow, quick] = [gated(), gated()]
    open(() => [named('slow', slow), named('quick', quick)])
    await waitForTool('quick')
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] })
    const answers = await together('slow', 'slow', 'slow', 'quick')
    await untilArrived(4)
    const first = await slow.next()
    await vi.advanceTimersByTimeAsync(1999)
    expect(quick).not.toHaveBeenCalled()
    await vi.advanceTimersByTimeAsync(1)
    ;(await quick.next()).resolve('done')
    expect(await answers[3]).toBe('done')
    slow.mockImplementation(() => {})
    first.resolve()
    await Promise.all(answers)
  })

  test('a write that follows a slow open_page does not land on the page that is being left', async () => {
    const execute = vi.fn()
    const pages = [{ path: '/tickets/:id', description: 'A ticket.' }]
    const app = open(
      () => [
        navigation({ pages, navigate: () => app.update({ pending: true }) }),
        named('close', execute),
      ],
      { state: { location: '/tickets/1' } },
    )
    const [trip, close] = await together(['open_page', { path: '/tickets/2' }], 'close')
    expect(await close).toMatchObject(failure('busy'))
    expect(execute).not.toHaveBeenCalled()
    await app.set({ location: '/tickets/2', pending: false })
    expect(await trip).toMatchObject({ path: '/tickets/2' })
  })
})
