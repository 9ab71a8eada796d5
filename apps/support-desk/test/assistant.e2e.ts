import { expect } from '@playwright/test'
import { launchOptions } from '../../../scripts/browser.js'
import { answerConfirmation } from '../../../tests/e2e/answerConfirmation.js'
import { expectAccessible } from '../../../tests/e2e/expectAccessible.js'
import { startDemo } from '../../../tests/e2e/startDemo.js'
import { startScriptedModel } from '../../../tests/e2e/startScriptedModel.js'
import { test as plainTest, refunds, ticketRows } from './deskTest.js'

plainTest.use({ launchOptions: launchOptions({ webmcp: false }) })

const test = plainTest.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here
  async model({}, use) {
    const model = await startScriptedModel()
    await use(model)
    model.close()
  },
  async demo({ model }, use) {
    const demo = await startDemo('desk', {
      ASSISTANT_BASE_URL: model.url,
      ASSISTANT_MODEL: 'scripted',
    })
    await use(demo)
    await demo.close()
  },
})

const call = (name, input) => ({ call: { id: crypto.randomUUID(), name, input } })
const refundZip = [
  { text: 'I will open her ticket.', ...call('open_ticket', { id: 1 }) },
  call('prepare_refund', { amount: 35, reason: 'Broken zip' }),
  ({ draftId }) => call('send_refund', { draftId }),
]

const panel = (page) => page.getByRole('region', { name: 'Assistant', includeHidden: true })
const button = (page, name) => panel(page).getByRole('button', { name, includeHidden: true })
const field = (page) => page.getByLabel('Message to the assistant')
const words = (page) => panel(page).locator('[data-from]')
const calls = (page) => panel(page).locator('.tool-call summary')

async function say(page, text) {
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
    'open_ticket ok',
    'prepare_refund ok',
    'send_refund running',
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

  await page.locator('.user-menu select').selectOption('sam')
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
  await expect.poll(() => model.requests[0].isOver).toBe(true)

  await button(page, 'Send').click()
  await expect(page.getByRole('dialog')).toBeVisible()
  // The dialog is modal, so no pointer reaches the button.
  await button(page, 'Stop').dispatchEvent('click')
  await expect(page.getByRole('dialog')).toBeHidden()
  await expect(calls(page).last()).toHaveText('send_refund cancelled')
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
  await expect(calls(page)).toHaveText(['made_up failed', 'open_ticket ok'])

  const essay = 'word '.repeat(14_000)
  await say(page, essay)
  await expect(alert).toContainText('too long')
  await button(page, 'New chat').click()
  await expect(field(page)).toHaveValue(essay)
  await expect(words(page)).toHaveCount(0)
})

test('a model that calls tools without end is paused', async ({ page, model }) => {
  model.play(...Array.from({ length: 20 }, () => call('get_page_context')), { text: 'Done.' })
  await page.goto('/')
  await say(page, 'Look around')
  await expect(button(page, 'Carry on')).toBeVisible({ timeout: 60_000 })
  expect(model.requests).toHaveLength(20)
  await button(page, 'Carry on').click()
  await expect(words(page).last()).toHaveText('Done.')
})

test('the desk works when the assistant fails to download', async ({ page }) => {
  await page.route('**/assets/Assistant-*.js', (route) => route.abort())
  await page.goto('/')
  await expect(page.getByRole('alert')).toContainText('could not be loaded')
  await expect(ticketRows(page)).toHaveCount(24)
})
