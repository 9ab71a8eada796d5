import { expect } from '@playwright/test'
import { launchOptions } from '../../../scripts/browser.js'
import { expectAccessible } from '../../../tests/e2e/expectAccessible.js'
import {
  addAuthenticator,
  clickSendRefund,
  fillRefund,
  loseNextReply,
  refundForm,
  refunds,
  setUpPasskey,
  test,
  ticketRows,
  signOut,
  switchUser,
} from './deskTest.js'

test.use({ launchOptions: launchOptions({ webmcp: false }) })

test('with no WebMCP, a person finds a ticket and refunds it, and nothing is logged', async ({
  page,
  demo,
}) => {
  const logged = []
  page.on('console', (message) => logged.push(message.text()))
  page.on('pageerror', (error) => logged.push(error.message))
  await page.goto('/')
  expect(await page.evaluate('document.modelContext')).toBeUndefined()

  await page.getByLabel('Priority').selectOption('high')
  await expect(ticketRows(page)).toHaveCount(2)
  await page.getByLabel('Search').pressSequentially('zip')
  await expect(ticketRows(page)).toHaveCount(1)
  await ticketRows(page).click()

  await page.getByLabel('Amount in euros').pressSequentially('10.05')
  await clickSendRefund(page)
  await expect(page.getByLabel('Reason')).toHaveAccessibleDescription('Enter a reason.')
  await expectAccessible(page)
  await page.getByLabel('Reason').pressSequentially('Zip repair')
  await refundForm(page).getByRole('button', { name: 'Send refund' }).dblclick()

  await expect(page.getByText('Refunded €10.05 to Hannah Weber for order 1001.')).toBeVisible()
  await expect(page.getByRole('region', { name: 'Order' })).toContainText(
    /Maya Okafor · \d+ \w+, \d\d:\d\d.*€118.95/,
  )
  await expect(refundForm(page).getByRole('alert')).toHaveCount(0)
  expect(await refunds(demo)).toEqual([
    { order_id: 1001, amount_cents: 10_05, reason: 'Zip repair' },
  ])
  await page.getByRole('link', { name: 'All tickets' }).click()
  await expect(page.getByLabel('Search')).toHaveValue('zip')
  await expect(ticketRows(page)).toContainText('€10.05 refunded')
  expect(logged).toEqual([])
})

test('a person retries after a lost reply, and is told when too little is left', async ({
  page,
  demo,
}) => {
  await page.goto('/tickets/1')
  await fillRefund(page, '100')
  await loseNextReply(page)
  await clickSendRefund(page)
  await expect(refundForm(page)).toContainText(
    '€100.00 to Hannah Weber for order 1001 did go through',
  )
  await refundForm(page).getByRole('button', { name: 'Clear' }).click()
  await fillRefund(page, '100')
  await clickSendRefund(page)
  await expect(page.getByText('Nothing new was sent')).toBeVisible()

  await fillRefund(page, '30')
  await clickSendRefund(page)
  await expect(page.getByRole('alert')).toHaveText('Only €29.00 of this order is left to refund.')
  await expect(page.getByLabel('Amount in euros')).toHaveValue('30')
  expect(await refunds(demo)).toHaveLength(1)
})

test('a person sends a large refund with a passkey', async ({ page, demo }) => {
  await addAuthenticator(page)
  await page.goto('/tickets/2')
  await fillRefund(page, '549')
  await clickSendRefund(page)
  await expect(page.getByRole('alert')).toContainText('needs a passkey')
  await setUpPasskey(page)
  await expect(page.getByRole('alert')).toBeHidden()
  await clickSendRefund(page)
  await expect(page.getByText('Refunded €549.00')).toBeVisible()
  expect(await refunds(demo)).toMatchObject([{ order_id: 1002, amount_cents: 549_00 }])
})

test('a person runs diagnostics and writes to support', async ({ page, demo }) => {
  await page.goto('/help')
  await page.getByRole('button', { name: 'Run diagnostics' }).click()
  await page.getByRole('button', { name: 'Cancel' }).click()
  await page.getByRole('button', { name: 'Run diagnostics' }).click()
  await expect(page.getByText('10 of 10 requests answered')).toBeVisible()

  await page.getByLabel('Subject').fill('Search is slow')
  await page.getByLabel('Details').fill('Since Monday.')
  await page.getByRole('link', { name: 'Tickets' }).click()
  await page.getByRole('link', { name: 'Help' }).click()
  await page.getByRole('button', { name: 'Send request' }).click()
  await expect(page.getByRole('region', { name: 'Your requests' })).toContainText(
    '#1 Search is slow',
  )
  await expectAccessible(page)
  expect(await demo.db.all('SELECT details FROM desk_support_requests')).toEqual([
    { details: 'Since Monday.' },
  ])
})

test('a person switches role and account, signs out, and signs in again', async ({ page }) => {
  await page.goto('/tickets/1')
  await expect(refundForm(page)).toBeVisible()
  await switchUser(page, 'Sam')
  await expect(page.getByText('Only a team lead may refund.')).toBeVisible()
  await expect(refundForm(page)).toBeHidden()
  await switchUser(page, 'Inês')
  await expect(page.getByRole('alert')).toContainText('There is no ticket 1 in this account.')

  await signOut(page)
  await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible()
  await page.reload()
  await page.getByRole('button', { name: 'Maya Okafor' }).click()
  await expect(refundForm(page)).toBeVisible()
})
