import { expect } from '@playwright/test'
import { answerConfirmation } from '../../../tests/e2e/answerConfirmation.js'
import { expectAccessible } from '../../../tests/e2e/expectAccessible.js'
import {
  addAuthenticator,
  fillRefund,
  prepareRefund,
  refundForm,
  setUpPasskey,
  userButton,
} from './deskTest.js'
import {
  amountField,
  anchor,
  button,
  checkKey,
  discardButton,
  forms,
  orderCard,
  paid,
  postRefund,
  test,
} from './phoneTest.js'

test('an amount is paid as it was meant, or refused', async ({ page, demo }) => {
  await page.goto('/tickets/1')
  await fillRefund(page, '1,500')
  await button(page, 'Send refund').tap()
  await expect(amountField(page)).toHaveAccessibleDescription(/no separator for thousands/)

  await amountField(page).clear()
  await amountField(page).pressSequentially('1,50')
  await amountField(page).press('Enter')
  await expect(page.getByText('Refunded €1.50')).toBeInViewport()

  await fillRefund(page, '35')
  await amountField(page).click()
  await page.mouse.wheel(0, 100)
  await button(page, 'Send refund').tap()
  await expect(page.getByText('Refunded €35.00')).toBeVisible()
  expect(await paid(demo)).toEqual([1_50, 35_00])
})

for (const { name, title, path, post, send, done, field, nameOf, fill, saved } of forms) {
  test(`a ${name} under way takes no second press, cannot be stopped, and says how it ended`, async ({
    page,
    link,
    demo,
  }) => {
    await page.goto(path)
    await fill(page, 5)
    let release = link.hold(post)
    await button(page, send).tap()
    await expect(page.getByText('cannot be stopped')).toBeInViewport()
    await button(page, 'Sending…').tap({ force: true })
    await discardButton(page, title).tap({ force: true })
    await expect(field(page)).toHaveValue('5')
    await userButton(page).tap()
    await expect(button(page, 'Sign out')).toBeDisabled()
    await page.keyboard.press('Escape')
    await field(page).fill('6')
    release()
    await expect(page.getByText(done)).toBeVisible()
    await expect(field(page)).toHaveValue('6')
    expect(await saved(demo)).toEqual([5])

    release = link.hold(post)
    await button(page, send).tap()
    await expect(page.getByText('cannot be stopped')).toBeVisible()
    await anchor(page, 'Tickets').tap()
    await expect(page.getByText('24 matching tickets')).toBeVisible()
    await expect(page.getByText(`Sending ${nameOf(6)}`)).toBeInViewport()
    release()
    await expect(page.getByText(done)).toBeInViewport()
    expect(await saved(demo)).toEqual([5, 6])
    await page.goBack()
    await expect(field(page)).toHaveValue('')
    await expect(page.getByText(done)).toBeHidden()
  })

  test(`a ${name} whose reply is lost keeps its warning, and is never saved twice unasked`, async ({
    page,
    link,
    demo,
  }) => {
    const warning = page.getByText(`${nameOf(5)} may have gone through`)
    await page.goto(path)
    await fill(page, 5)
    link.next(post, 'loseReply')
    link.every(checkKey, 'loseRequest')
    await button(page, send).tap()
    await expect(warning).toBeInViewport()
    await field(page).fill('6')
    await expect(warning).toBeVisible()
    await expectAccessible(page)
    await button(page, 'Undo the changes').tap()
    await page.reload()
    await expect(warning).toBeInViewport()
    await expect(field(page)).toHaveValue('5')
    await button(page, send).tap()
    await expect(page.getByText('Nothing new was sent')).toBeVisible()
    expect(await saved(demo)).toEqual([5])

    // Now the page can ask the server. The person clears the form, and later sends the same on purpose.
    link.mend()
    link.next(post, 'loseReply')
    await fill(page, 7)
    await button(page, send).tap()
    await expect(page.getByText(`${nameOf(7)} did go through`)).toBeVisible()
    await expect(button(page, 'Already sent')).toBeDisabled()
    await button(page, 'Clear').tap()
    await button(page, 'Dismiss').tap()
    for (const [answer, rows] of [
      ['Nothing new was sent', [5, 7]],
      [done, [5, 7, 7]],
    ]) {
      await fill(page, 7)
      await button(page, send).tap()
      await expect(page.getByText(answer)).toBeVisible()
      expect(await saved(demo)).toEqual(rows)
    }
  })

  test(`a ${name} is sent after every request has stalled`, async ({ page, link, demo }) => {
    await page.clock.install()
    await page.goto(path)
    await fill(page, 5)
    link.every(/./, 'stallRequest')
    await button(page, send).tap()
    await expect.poll(() => link.count(post)).toBe(1)
    await link.timeOut()
    await expect(page.getByText('may have gone through')).toBeVisible()
    await expect.poll(() => link.count(checkKey)).toBe(1)
    link.mend()
    await button(page, send).tap()
    await expect(page.getByText(done)).toBeVisible()
    expect(await saved(demo)).toEqual([5])
  })
}

test('a refund that turns out to be paid is not offered again, and what was typed since stays', async ({
  page,
  link,
  demo,
}) => {
  await page.goto('/tickets/1')
  await fillRefund(page, '5')
  link.every(checkKey, 'loseRequest')
  link.next(postRefund, 'loseReply')
  await button(page, 'Send refund').tap()
  await expect(refundForm(page)).toContainText('may have gone through')
  await link.setOffline(true)
  await amountField(page).fill('6')
  link.mend()
  await link.setOffline(false)
  await expect(refundForm(page)).toContainText('did go through')
  await expect(button(page, 'Send refund of €6.00')).toBeEnabled()

  await amountField(page).fill('5,00')
  await expect(button(page, 'Already sent')).toBeDisabled()
  await button(page, 'Dismiss').tap()
  await page.reload()
  await button(page, 'Already sent').tap({ force: true })
  await amountField(page).press('Enter')
  await amountField(page).fill('6')
  await button(page, 'Send refund').tap()
  await expect(page.getByText('Refunded €6.00')).toBeVisible()
  expect(link.count(postRefund)).toBe(2)
  expect(await paid(demo)).toEqual([5_00, 6_00])
})

test('a late "no record" from the server does not speak for the retry after it', async ({
  page,
  link,
  demo,
}) => {
  const [refund] = forms
  await page.goto(refund.path)
  await refund.fill(page, 5)
  link.every(checkKey, 'loseRequest')
  const firstCheck = new Promise(
    (resolve) => void page.route('**/commits/*', resolve, { times: 1 }),
  )
  link.next(postRefund, 'loseRequest')
  await button(page, 'Send refund').tap()
  const route = await firstCheck
  const noRecord = await route.fetch()

  link.next(postRefund, 'loseReply')
  await button(page, 'Send refund').tap()
  await expect(orderCard(page)).toContainText('€124.00')
  await route.fulfill({ response: noRecord })
  const checks = link.count(checkKey)
  await expect.poll(() => link.count(checkKey)).toBeGreaterThan(checks)
  await expect(page.getByRole('alert')).toContainText('may have gone through')
  expect(await paid(demo)).toEqual([5_00])
})

test('a declined draft says "Not sent", and not what became of the one before', async ({
  page,
  agent,
  demo,
}) => {
  await page.goto('/tickets/1')
  const first = agent.call('send_refund', await prepareRefund(agent, 10))
  await answerConfirmation(page, 'Send refund')
  await first
  await expect(refundForm(page)).toContainText('Refunded €10.00')

  const draft = await prepareRefund(agent, 20)
  await expect(refundForm(page)).not.toContainText('Refunded')
  const second = agent.call('send_refund', draft)
  await answerConfirmation(page, 'Cancel')
  await second
  await expect(page.getByRole('alert')).toHaveText('Not sent. It was not approved.')
  await discardButton(page, 'Refund').tap()
  await expect(page.getByRole('alert')).toBeHidden()
  expect(await paid(demo)).toEqual([10_00])
})

test('a retry that fails leaves the doubt in place, and meets the rules of the first attempt', async ({
  page,
  link,
  demo,
}) => {
  await addAuthenticator(page)
  await page.goto('/tickets/1')
  await fillRefund(page, '120')
  link.every(checkKey, 'loseRequest')
  link.next(postRefund, 'loseReply')
  await button(page, 'Send refund').tap()
  await expect(orderCard(page)).toContainText('€9.00')
  link.next(postRefund, 'failBeforeSaving')
  await button(page, 'Send refund').tap()
  await expect.poll(() => link.count(postRefund)).toBe(2)
  await expect(page.getByRole('alert')).toContainText('may have gone through')
  await expect(refundForm(page)).not.toContainText(/passkey|left to refund/)
  await button(page, 'Send refund').tap()
  await expect(page.getByText('Nothing new was sent')).toBeVisible()

  await page.goto('/tickets/2')
  await fillRefund(page, '300')
  await setUpPasskey(page)
  link.next(postRefund, 'loseReply')
  await button(page, 'Send refund').tap()
  await expect(orderCard(page)).toContainText('€249.00')
  await link.setOffline(true)
  await button(page, 'Send refund').tap()
  await expect(page.getByText('Not sent this time')).toContainText('may have taken effect')
  await expect(refundForm(page)).toContainText('may have gone through')
  await expect(refundForm(page)).not.toContainText(/nothing ran/i)

  link.mend()
  await link.setOffline(false)
  await expect(refundForm(page)).toContainText('did go through')
  await expect(page.getByText('cannot be reached')).toHaveCount(0)
  expect(await paid(demo)).toEqual([120_00, 300_00])
})

test('more than is left is refused at the draft, for agent and person', async ({
  page,
  link,
  agent,
  demo,
}) => {
  await demo.db.transaction((tx) =>
    tx.run("INSERT INTO desk_refunds VALUES (NULL, 1002, 'maya', 25000, 'Leak', NULL)"),
  )
  const error = 'Only €299.00 of this order is left to refund.'
  await page.goto('/tickets/2')
  await agent.waitFor('prepare_refund')
  expect(await agent.call('prepare_refund', { amount: 400, reason: 'Leak' })).toMatchObject({
    code: 'over_refund',
    error,
  })
  await expect(amountField(page)).toHaveValue('')

  await fillRefund(page, '400')
  await expect(amountField(page)).toHaveAccessibleDescription(error)
  const { draftId } = await agent.call('prepare_refund', {})
  expect(await agent.call('send_refund', { draftId })).toMatchObject({
    issues: [{ message: error }],
  })
  await button(page, 'Send refund').tap()
  await expect(button(page, 'Send refund')).toBeEnabled()
  await expect(page.getByRole('alert')).toHaveText(error)
  expect(link.count(/POST .*refunds/)).toBe(0)
  expect(await paid(demo)).toEqual([250_00])
})
