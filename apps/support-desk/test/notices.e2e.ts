import { expect } from '@playwright/test'
import { answerConfirmation } from '../../../tests/e2e/answerConfirmation.js'
import {
  clickSendRefund,
  fillRefund,
  loseNextReply,
  prepareRefund,
  refundForm,
  refunds,
  signOut,
  switchUser,
  test,
} from './deskTest.js'

const nothingPaid = (page) => page.getByText(/Maya Okafor was signed out.*Nothing was paid/)

async function openFromList(page, subject: string) {
  await page.getByRole('link', { name: 'All tickets' }).click()
  await page.getByRole('link', { name: subject }).click()
  await expect(page.getByRole('heading', { level: 1 })).toContainText(subject)
}

async function declineRefund(page, agent) {
  await agent.waitFor('get_ticket')
  await agent.call('get_ticket')
  const sending = agent.call('send_refund', await prepareRefund(agent, 20))
  await answerConfirmation(page, 'Cancel')
  await sending
  await expect(refundForm(page)).toContainText('Not sent.')
}

test('"Not sent" stays with its own ticket and its own user', async ({ page, agent, demo }) => {
  await page.goto('/tickets/1')
  await fillRefund(page, '35')
  await clickSendRefund(page)
  await expect(refundForm(page)).toContainText('Refunded €35.00 to Hannah Weber for order 1001.')
  // Text in the form, so that there is something for a stray notice to be about.
  await fillRefund(page, '1')

  await openFromList(page, 'Parcel marked delivered')
  await declineRefund(page, agent)
  await openFromList(page, 'Rain jacket')
  await expect(page.getByLabel('Amount in euros')).toHaveValue('1')
  await expect(page.getByText('Not sent')).toBeHidden()

  await openFromList(page, 'Parcel marked delivered')
  await declineRefund(page, agent)
  await switchUser(page, 'Inês')
  await openFromList(page, 'Rear light')
  await expect(refundForm(page)).toBeVisible()
  await expect(page.getByText('Not sent')).toBeHidden()
  expect(await refunds(demo)).toMatchObject([{ order_id: 1001, amount_cents: 35_00 }])
})

for (const [what, leave] of [
  ['changes', (page) => switchUser(page, 'Inês')],
  ['signs out', signOut],
]) {
  test(`when the user ${what} under a dialog or a draft, it says that nothing was paid`, async ({
    page,
    context,
    agent,
    demo,
  }) => {
    await page.goto('/tickets/1')
    const sending = agent.call('send_refund', await prepareRefund(agent, 35))
    await expect(page.getByRole('dialog')).toBeVisible()
    const other = await context.newPage()
    await other.goto('/tickets/6')
    await fillRefund(other, '5')
    await leave(other)

    expect(await sending).toMatchObject({ code: 'cancelled' })
    for (const each of [page, other]) {
      await expect(nothingPaid(each)).toBeInViewport()
      await expect(each.getByRole('main')).not.toContainText(/Hannah|Chloé|€/)
    }
    expect(await refunds(demo)).toEqual([])
  })
}

test('a change of tickets whose user leaves under its dialog is said not to be sent', async ({
  page,
  context,
  agent,
  demo,
}) => {
  await page.goto('/')
  await agent.waitFor('change_tickets')
  const changing = agent.call('change_tickets', { ids: [2], status: 'solved' })
  await expect(page.getByRole('dialog')).toBeVisible()
  const other = await context.newPage()
  await other.goto('/')
  await switchUser(other, 'Sam')
  await changing
  await expect(nothingPaid(page)).toBeVisible()
  await expect(nothingPaid(other)).toBeHidden()
  expect(await demo.db.get('SELECT status FROM desk_tickets WHERE id = 2')).toEqual({
    status: 'open',
  })
})

test('an approval after the session has expired pays nothing, and says so', async ({
  page,
  agent,
  demo,
}) => {
  await page.goto('/tickets/1')
  const sending = agent.call('send_refund', await prepareRefund(agent, 35))
  await expect(page.getByRole('dialog')).toBeVisible()
  await demo.db.transaction((tx) => tx.run('UPDATE sessions SET expires_at = 0'))
  await answerConfirmation(page, 'Send refund')
  expect(await sending).toMatchObject({ code: 'signed_out' })
  await expect(nothingPaid(page)).toBeVisible()
  expect(await refunds(demo)).toEqual([])

  await page.getByRole('button', { name: 'Maya Okafor' }).click()
  await expect(nothingPaid(page)).toBeHidden()
  await clickSendRefund(page)
  await expect.poll(() => refunds(demo)).toMatchObject([{ amount_cents: 35_00 }])
})

test('it never says that nothing was paid while a send is in doubt', async ({ page, demo }) => {
  await page.goto('/tickets/1')
  await page.route('**/commits/*', (route) => route.abort())
  await loseNextReply(page)
  await fillRefund(page, '35')
  await clickSendRefund(page)
  await expect(refundForm(page)).toContainText('may have gone through')
  await signOut(page)
  await expect(page.getByRole('alert')).toContainText('Maya Okafor last sent from this page may')
  await expect(nothingPaid(page)).toBeHidden()
  expect(await refunds(demo)).toHaveLength(1)
})
