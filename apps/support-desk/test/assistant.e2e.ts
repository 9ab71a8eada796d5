import { expect } from '@playwright/test'
import { launchOptions } from '../../../scripts/browser.js'
import { answerConfirmation } from '../../../tests/e2e/answerConfirmation.js'
import { expectAccessible } from '../../../tests/e2e/expectAccessible.js'
import {
  assistantTest as test,
  refundForm,
  refunds,
  switchUser,
  test as plainTest,
  ticketRows,
} from './deskTest.js'

plainTest.use({ launchOptions: launchOptions({ webmcp: false }) })

/** As some model servers do, it gives every call the same id. */
const call = (name, input) => ({ call: { id: 'call_0', name, input } })
const refundZip = [
  { text: 'I will open her ticket.', ...call('open_ticket', { id: 1 }) },
  call('prepare_refund', { amount: 35, reason: 'Broken zip' }),
  ({ draftId }) => call('send_refund', { draftId }),
]

const panel = (page) => page.getByRole('region', { name: 'Assistant', includeHidden: true })
const button = (page, name) => panel(page).getByRole('button', { name, includeHidden: true })
const field = (page) => page.getByLabel('Message to the assistant')
const words = (page) => panel(page).locator('[data-from]')
const calls = (page) => panel(page).locator('.step summary')

async function say(page, text) {
  const toggle = page.getByRole('button', { name: 'Assistant', exact: true })
  if ((await toggle.getAttribute('aria-expanded')) === 'false') await toggle.click()
  await field(page).fill(text)
  await button(page, 'Send').dblclick()
}

plainTest('with no model named, the desk downloads none of the assistant', async ({ page }) => {
  const fetched = []
  page.on('request', (request) => fetched.push(request.url()))
  await page.goto('/')
  await expect(ticketRows(page)).toHaveCount(24)
  await expect(panel(page)).toHaveCount(0)
  expect(fetched.filter((url) => /assistant/i.test(url))).toEqual([])
})

test('one prompt opens a ticket, drafts, asks and refunds once', async ({ page, model, demo }) => {
  const markup = 'Done. <img src=x> **Anything else?**'
  model.play(...refundZip, { text: markup })
  await page.goto('/')
  await say(page, 'Refund Hannah’s broken zip')
  await expect(page.getByRole('dialog')).toContainText('Refund €35.00 to Hannah Weber?')
  await expect(calls(page)).toHaveText([
    'Open a ticket Done',
    'Draft a refund Done',
    'Send the refund Working',
  ])
  expect(model.requests.map(({ tools }) => tools.includes('prepare_refund'))).toEqual([
    false,
    true,
    true,
  ])
  expect(await refunds(demo)).toEqual([])

  await answerConfirmation(page, 'Send refund')
  await expect(words(page)).toHaveText([
    'Refund Hannah’s broken zip',
    'I will open her ticket.',
    markup,
  ])
  expect(await refunds(demo)).toEqual([
    { order_id: 1001, amount_cents: 35_00, reason: 'Broken zip' },
  ])
  await expectAccessible(page)

  await switchUser(page, 'Sam')
  await expect(words(page)).toHaveCount(0)
})

test('Stop ends a stream, and closes a confirmation', async ({ page, model, demo }) => {
  model.play({ text: 'Let me think', end: 'hang' }, ...refundZip, { text: 'Nothing was sent.' })
  await page.setViewportSize({ width: 375, height: 700 })
  await page.goto('/')
  await say(page, 'Hello')
  await expect(words(page)).toHaveText(['Hello', 'Let me think'])
  await expect(button(page, 'Stop')).toBeInViewport()
  await field(page).fill('Refund it')
  await field(page).press('Enter')
  await button(page, 'Stop').click()
  await expect(field(page)).toBeFocused()
  await expect.poll(() => model.requests[0].isOver).toBe(true)

  await button(page, 'Send').click()
  await expect(page.getByRole('dialog')).toBeVisible()
  // The dialog is modal, so no pointer reaches the button.
  await button(page, 'Stop').dispatchEvent('click')
  await expect(page.getByRole('dialog')).toBeHidden()
  await expect(calls(page).last()).toHaveText(/^Send the refund (Stopped|Interrupted)$/)
  await say(page, 'Never mind')
  await expect(words(page).last()).toHaveText('Nothing was sent.')
  expect(model.requests).toHaveLength(5)
  expect(await refunds(demo)).toEqual([])
})

test('each failure gives a message, and loses no text or call', async ({
  page,
  model,
  context,
}) => {
  const alert = panel(page).getByRole('alert')
  model.play(call('made_up'), refundZip[0], 'fail', { text: 'Here it is.' })
  await page.goto('/')
  await say(page, 'Open her ticket')
  await expect(alert).toContainText('failed to answer')
  expect(model.requests[1].result).toContain('open_ticket')

  await context.setOffline(true)
  await button(page, 'Try again').click()
  await expect(alert).toContainText('was lost')
  await context.setOffline(false)
  await button(page, 'Try again').click()
  await expect(words(page)).toHaveText([
    'Open her ticket',
    'I will open her ticket.',
    'Here it is.',
  ])
  await expect(calls(page)).toHaveText(['Try an unknown step Failed', 'Open a ticket Done'])

  const essay = 'word '.repeat(14_000)
  await say(page, essay)
  await expect(alert).toContainText('too long')
  await button(page, 'New chat').click()
  await expect(field(page)).toHaveValue(essay)
  await expect(words(page)).toHaveCount(0)
})

test('a model that calls tools without end is stopped, and can go on', async ({ page, model }) => {
  model.play(...Array.from({ length: 20 }, () => call('get_page_context')), { text: 'Done.' })
  await page.goto('/')
  await say(page, 'Look around')
  await expect(panel(page).getByRole('alert')).toContainText('20', { timeout: 60_000 })
  expect(model.requests).toHaveLength(20)
  await button(page, 'Try again').click()
  await expect(words(page).last()).toHaveText('Done.')
})

test('a refund meant for Hannah is not drafted for the ticket that the person opens meanwhile', async ({
  page,
  model,
  demo,
}) => {
  const [open, prepare] = refundZip
  async function thinkWhileThePersonMovesOn() {
    await page.getByRole('link', { name: 'All tickets' }).click()
    await page.getByRole('link', { name: 'Chloé Martin' }).click()
    await expect(refundForm(page).getByLabel('To')).toHaveValue('Chloé Martin, order 1006')
    return prepare
  }
  model.play(open, thinkWhileThePersonMovesOn, { text: 'You have opened another ticket.' })
  await page.goto('/')
  await say(page, 'Refund Hannah’s zip')
  await expect(words(page).last()).toHaveText('You have opened another ticket.')
  expect(model.requests[2].result).toMatchObject({
    code: 'stale',
    draft: { to: 'Chloé Martin, order 1006' },
  })
  await expect(page.getByLabel('Amount in euros')).toHaveValue('')
  expect(await refunds(demo)).toEqual([])
})

for (const [width, height] of [
  [390, 720],
  [1024, 768],
]) {
  test(`at ${width}x${height} the chat covers no part of a drafted refund`, async ({
    page,
    model,
    demo,
  }) => {
    await page.setViewportSize({ width, height })
    model.play(
      call('open_ticket', { id: 3 }),
      call('prepare_refund', { amount: 59, reason: 'Asked for' }),
      { text: 'I have drafted it. '.repeat(40) },
    )
    await page.goto('/')
    await say(page, 'Look at the headlamp')
    await expect(words(page).last()).toContainText('drafted')

    const isOnTop = (element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect()
      const corners = [left + 8, right - 8].flatMap((x) => [top + 4, bottom - 4].map((y) => [x, y]))
      return corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)))
    }
    const send = page.getByRole('button', { name: 'Send refund of €59.00' })
    for (const part of [page.getByLabel('Amount in euros'), send]) {
      expect(await part.evaluate(isOnTop)).toBe(true)
    }
    expect(await refunds(demo)).toEqual([])
    await send.click()
    const receipt = page.getByText('Refunded €59.00 to Alex Mercer for order 1003.')
    await expect.poll(() => receipt.evaluate(isOnTop)).toBe(true)
    expect(await refunds(demo)).toMatchObject([{ order_id: 1003, amount_cents: 59_00 }])
  })
}

test('a prompt of several lines outlasts a failure, a hang, New chat and a reload', async ({
  page,
  model,
  demo,
}) => {
  const prompt = 'Refund Hannah.\nIt is the zip.'
  model.play(refundZip[0], 'fail', 'hang', 'hang', ...refundZip, { text: 'Paid.' })
  await page.goto('/')
  await field(page).fill('Refund Hannah.')
  await field(page).press('Shift+Enter')
  await field(page).pressSequentially('It is the zip.')
  await field(page).press('Enter')
  await expect(panel(page).getByRole('alert')).toContainText('failed to answer')

  for (const requests of [3, 4]) {
    await button(page, 'New chat').click()
    await expect(words(page)).toHaveCount(0)
    await expect(field(page)).toHaveValue(prompt)
    await expect(field(page)).toBeFocused()
    await page.keyboard.press('Enter')
    await expect.poll(() => model.requests.length).toBe(requests)
  }
  await page.reload()
  await expect(words(page)).toHaveText([prompt])
  await button(page, 'Try again').click()
  await answerConfirmation(page, 'Send refund')
  await expect(words(page).last()).toHaveText('Paid.')
  await expect(panel(page).getByRole('status')).toHaveText('')

  await page.reload()
  await expect(calls(page)).toHaveCount(3)
  await expect(panel(page).getByRole('alert')).toBeHidden()
  await button(page, 'New chat').click()
  await expect(field(page)).toHaveValue('')
  expect(await refunds(demo)).toHaveLength(1)
})

test('a model that retries after Cancel gets no second dialog', async ({ page, model, demo }) => {
  let draftId
  const send = (result) => call('send_refund', { draftId: (draftId ??= result.draftId) })
  model.play(...refundZip.slice(0, 2), ...Array(6).fill(send), { text: 'I give up.' })
  await page.goto('/')
  await say(page, 'Refund Hannah’s zip')
  await answerConfirmation(page, 'Cancel')
  await expect(words(page).last()).toHaveText('I give up.')
  await expect(calls(page).last()).toHaveText('Send the refund Not approved')
  expect(await refunds(demo)).toEqual([])
})

test('an answer that is empty, filtered, cut off or stalled is said to be so', async ({
  page,
  model,
  demo,
}) => {
  const alert = panel(page).getByRole('alert')
  await page.clock.install()
  await page.goto('/tickets/1')
  for (const [steps, problem] of [
    [[{}], /without an answer/],
    [[{ end: 'content_filter' }], /withheld/],
    [[call('get_ticket'), {}], /without an answer/],
    [[{ text: 'The amount is', end: 'length' }], /cut off/],
    [[{ text: 'The amount is', end: 'cut' }], /failed to answer/],
  ]) {
    model.play(...steps)
    await say(page, 'How much?')
    await expect(alert).toContainText(problem)
  }

  const stalled = new Promise((resolve) => void page.route('**/assistant', resolve, { times: 1 }))
  await say(page, 'Hello?')
  await stalled
  await page.clock.fastForward(70_000)
  await expect(alert).toContainText('did not answer in time')
  await expect(panel(page).getByRole('status')).toHaveText('')
  expect(await refunds(demo)).toEqual([])
})

test('the desk works when the assistant fails to download', async ({ page }) => {
  await page.route('**/assets/Assistant-*.js', (route) => route.abort())
  await page.goto('/')
  await expect(page.getByRole('alert')).toContainText('could not be loaded')
  await expect(ticketRows(page)).toHaveCount(24)
})
