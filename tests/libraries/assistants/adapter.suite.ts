import { expect } from '@playwright/test'
import { answerConfirmation } from '../../e2e/answerConfirmation.js'
import { call, orderTea, resultsSeen, test } from './chatTest.js'

export const lines = (page) => page.getByRole('listitem', { includeHidden: true })
const status = (page) => page.locator('output')

export async function act(page, action, argument) {
  await page.waitForFunction(() => window.chat)
  await page.evaluate(([name, value]) => void window.chat[name](value), [action, argument])
}

/** Waits until the run is over, with these words in the chat. */
export async function expectChat(page, ...words) {
  await expect(lines(page)).toHaveText(words)
  await expect(status(page)).toHaveText('ready')
}

const note = (text, id) => call('add_note', { text }, id).call
const opened = { path: '/checkout' }
const drafted = { draft: { item: 'tea' } }

/** What holds for every adapter. `shop` is from `serveShop`. */
export function testAdapter(shop) {
  /** Leaves the order with the shop's server, and gives the function that lets it answer. */
  async function startSlowOrder(page, model) {
    let release
    shop.gate = new Promise((resolve) => (release = resolve))
    model.play(...orderTea)
    await act(page, 'send', 'Order tea')
    await answerConfirmation(page, 'Order')
    await expect.poll(() => shop.effects).toEqual(['/orders/tea'])
    return release
  }

  test('one prompt navigates, drafts, asks and commits, on tools that change', async ({
    page,
    model,
  }) => {
    model.play(...orderTea, { text: 'Your tea is ordered.' })
    await act(page, 'send', 'Order tea')
    await expect(page.getByRole('dialog')).toContainText('Order tea?')
    await page.evaluate(() => window.rerender())
    const canOrder = model.requests.map(({ tools }) => tools.includes('place_order'))
    expect(canOrder).toEqual([false, true, true])
    expect(shop.effects).toEqual([])
    await expect(status(page)).not.toHaveText('ready')

    await answerConfirmation(page, 'Order')
    await expectChat(page, 'Order tea', 'Your tea is ordered.')
    expect(resultsSeen(model)).toMatchObject([opened, drafted, { number: 1 }])
    expect(shop.effects).toEqual(['/orders/tea'])
    expect(model.requests).toHaveLength(4)
  })

  test('an id that is used again, in any step or message, has its own result', async ({
    page,
    model,
  }) => {
    const twice = [
      call('add_note', { text: 'a' }),
      call('add_note', { text: 'a' }),
      { text: 'Noted.' },
    ]
    model.play(...twice, ...twice)
    await act(page, 'send', 'Note')
    await expectChat(page, 'Note', 'Noted.')
    await act(page, 'send', 'Again')
    await expectChat(page, 'Note', 'Noted.', 'Again', 'Noted.')
    expect(resultsSeen(model)).toEqual([1, 2, 3, 4].map((number) => ({ number })))

    model.play(call('add_note', { text: 'a' }), { text: 'Noted anew.' })
    await act(page, 'regenerate')
    await expectChat(page, 'Note', 'Noted.', 'Again', 'Noted anew.')
    expect(resultsSeen(model)).toEqual([1, 2, 5].map((number) => ({ number })))
  })

  test('the calls of one reply run in order', async ({ page, model }) => {
    const calls = [note('a', 'call_0'), note('b', 'call_1'), note('c', 'call_2')]
    model.play({ text: 'One moment.', calls }, { text: 'Noted.' })
    await act(page, 'send', 'Note')
    await expectChat(page, 'Note', 'One moment.', 'Noted.')
    expect(shop.effects).toEqual(['/notes/a', '/notes/b', '/notes/c'])
    expect(resultsSeen(model)).toEqual([1, 2, 3].map((number) => ({ number })))
    expect(JSON.stringify(model.requests[1].messages)).toContain('One moment.')
  })

  test('an empty reply ends the run', async ({ page, model }) => {
    model.play({ call: note('a') }, {}, { text: 'Hello.' })
    await act(page, 'send', 'Note')
    await expect.poll(() => model.requests.length).toBe(2)
    await expectChat(page, 'Note')
    await act(page, 'send', 'Hello?')
    await expectChat(page, 'Note', 'Hello?', 'Hello.')
    expect(model.requests).toHaveLength(3)
  })

  test('passing `maxSteps` is an error, and loses no result', async ({ page, model }) => {
    model.play(...Array(6).fill({ call: note('a') }), { text: 'Done.' })
    await act(page, 'send', 'Note')
    await expect(page.getByRole('alert')).toHaveText('The assistant stopped after 6 steps.')
    expect(model.requests).toHaveLength(6)
    await act(page, 'send', 'Go on')
    await expectChat(page, 'Note', 'Go on', 'Done.')
    expect(resultsSeen(model)).toEqual([1, 2, 3, 4, 5, 6].map((number) => ({ number })))
  })

  for (const input of ['', '{"text":"a lo']) {
    test(`a call that is cut off at '${input}' does not run`, async ({ page, model }) => {
      model.play(
        { ...call('add_note', input), end: 'length' },
        { call: note('a') },
        { text: 'Noted.' },
      )
      await act(page, 'send', 'Note')
      await expectChat(page, 'Note', 'Noted.')
      expect(shop.effects).toEqual(['/notes/a'])
      expect(JSON.stringify(resultsSeen(model)[0])).toMatch(/did not run|no tool call in it ran/)
    })
  }

  test('a call does not run if the model’s server drops its reply', async ({ page, model }) => {
    model.play({ call: note('a'), end: 'cut' }, { text: 'Hello.' })
    await act(page, 'send', 'Note')
    await expect(page.getByRole('alert')).toHaveText(/\w/)
    await act(page, 'send', 'Hello?')
    await expectChat(page, 'Note', 'Hello?', 'Hello.')
    expect(shop.effects).toEqual([])
    expect(JSON.stringify(resultsSeen(model))).not.toContain('outcome_unknown')
  })

  test('the server’s own tool is left to the server', async ({ page, model }) => {
    const own = call('check_stock', {})
    model.play(own, { calls: [own.call, note('a', 'call_1')] }, { text: 'In stock.' })
    await act(page, 'send', 'Check')
    await expectChat(page, 'Check', 'In stock.')
    expect(shop.effects).toEqual(['check_stock', 'check_stock', '/notes/a'])
    const results = model.requests[2].messages.filter(({ role }) => role === 'tool')
    expect(results.map(({ content }) => JSON.parse(content).number).toSorted()).toEqual([1, 2, 3])
  })

  test('a call that the server holds waits for its approval', async ({ page, model }) => {
    model.play({ call: note('a') }, { text: 'Sure?', ...call('close_account', {}, 'call_1') })
    model.play({ call: note('b') }, { text: 'Closed.' })
    await act(page, 'send', 'Close')
    await expectChat(page, 'Close', 'Sure?')
    expect(shop.effects).toEqual(['/notes/a'])
    expect(model.requests).toHaveLength(2)

    await act(page, 'approve')
    await expectChat(page, 'Close', 'Sure?', 'Closed.')
    expect(shop.effects).toEqual(['/notes/a', 'close_account', '/notes/b'])
    expect(resultsSeen(model)).toEqual([1, 2, 3].map((number) => ({ number })))
  })

  test('a tool of the page that the server holds does not run here', async ({ page, model }) => {
    shop.ownTools[1].name = 'add_note'
    model.play({ text: 'Sure?', ...call('add_note', {}) })
    await act(page, 'send', 'Note')
    await expectChat(page, 'Note', 'Sure?')
    expect(shop.effects).toEqual([])
    expect(model.requests).toHaveLength(1)
  })

  test('Stop closes the request, and the model is told', async ({ page, model }) => {
    const placeAndNote = (draft) => ({ calls: [orderTea[2](draft).call, note('a', 'call_1')] })
    model.play(orderTea[0], orderTea[1], placeAndNote, { text: 'Nothing was ordered.' })
    await act(page, 'send', 'Order tea')
    await expect(page.getByRole('dialog')).toBeVisible()
    await act(page, 'stop')
    await expect(page.getByRole('dialog')).toBeHidden()
    await expectChat(page, 'Order tea')

    await act(page, 'send', 'Never mind')
    await expectChat(page, 'Order tea', 'Never mind', 'Nothing was ordered.')
    expect(resultsSeen(model).slice(2)).toMatchObject([
      { code: 'cancelled' },
      { code: 'cancelled' },
    ])
    expect(model.requests).toHaveLength(4)
    expect(shop.effects).toEqual([])
  })

  test('Stop ends a reply that hangs, and keeps its text', async ({ page, model }) => {
    model.play({ call: note('a') }, { text: 'Let me see', end: 'hang' }, { text: 'Back again.' })
    await act(page, 'send', 'Note')
    await expect(lines(page)).toHaveText(['Note', 'Let me see'])
    await act(page, 'stop')
    await expectChat(page, 'Note', 'Let me see')
    await expect(page.getByRole('alert')).toBeHidden()
    await act(page, 'send', 'Hello?')
    await expectChat(page, 'Note', 'Let me see', 'Hello?', 'Back again.')
  })

  test('after a decline, the person is not asked again until they write', async ({
    page,
    model,
  }) => {
    const order = orderTea.slice(1)
    model.play(...orderTea, ...order, { text: 'All right.' }, ...order, { text: 'Ordered.' })
    await act(page, 'send', 'Order tea')
    await answerConfirmation(page, 'Cancel')
    await expectChat(page, 'Order tea', 'All right.')
    const declined = { code: 'declined' }
    expect(resultsSeen(model)).toMatchObject([opened, drafted, declined, drafted, declined])

    await act(page, 'send', 'Do it after all')
    await answerConfirmation(page, 'Order')
    await expectChat(page, 'Order tea', 'All right.', 'Do it after all', 'Ordered.')
    expect(shop.effects).toEqual(['/orders/tea'])
  })

  test('a model that fails after a commit is told of it next time', async ({ page, model }) => {
    model.play(...orderTea)
    await act(page, 'send', 'Order tea')
    await answerConfirmation(page, 'Order')
    await expect(page.getByRole('alert')).toHaveText(/\w/, { timeout: 30_000 })

    model.play({ text: 'It is ordered.' })
    const canRetry = await page.evaluate(() => 'retry' in window.chat)
    await (canRetry ? act(page, 'retry') : act(page, 'send', 'Well?'))
    await expect(lines(page).last()).toHaveText('It is ordered.')
    expect(resultsSeen(model)).toMatchObject([opened, drafted, { number: 1 }])
    expect(shop.effects).toEqual(['/orders/tea'])
  })

  test('after a reload during a commit, the model is told that it may have run', async ({
    page,
    model,
  }) => {
    await startSlowOrder(page, model)
    await page.reload()
    model.play({ text: 'Let me check.' })
    await act(page, 'send', 'Well?')
    await expectChat(page, 'Order tea', 'Well?', 'Let me check.')
    expect(resultsSeen(model)).toMatchObject([opened, drafted, { code: 'outcome_unknown' }])
    expect(shop.effects).toEqual(['/orders/tea'])
  })

  test('after Stop during a commit, the model is told that it may have run', async ({
    page,
    model,
  }) => {
    await startSlowOrder(page, model)
    await act(page, 'stop')
    await expectChat(page, 'Order tea')
    model.play({ text: 'Let me check.' })
    await act(page, 'send', 'Well?')
    await expectChat(page, 'Order tea', 'Well?', 'Let me check.')
    expect(resultsSeen(model).at(-1)).toMatchObject({ code: 'outcome_unknown' })
  })

  test('a message that is sent during a call waits for its real result', async ({
    page,
    model,
  }) => {
    const release = await startSlowOrder(page, model)
    // TanStack AI queues the message, so there the first run takes a step more.
    const answer = () =>
      JSON.stringify(model.requests.at(-1)).includes('Thanks') ? { text: 'Welcome.' } : {}
    model.play(answer, answer)
    await act(page, 'send', 'Thanks')
    release()
    await expectChat(page, 'Order tea', 'Thanks', 'Welcome.')
    expect(resultsSeen(model)).toMatchObject([opened, drafted, { number: 1 }])
    expect(model.requests.at(-1).messages.at(-1)).toMatchObject({ role: 'user' })
    expect(shop.effects).toEqual(['/orders/tea'])
  })
}
