import { expect } from '@playwright/test'
import {
  fillRefund,
  openAgentNotes,
  refundForm,
  ticketRows,
  signOut,
  switchUser,
  userButton,
} from './deskTest.js'
import {
  anchor,
  button,
  discardButton,
  forms,
  getTicket,
  orderCard,
  paid,
  postRefund,
  postRequest,
  test,
} from './phoneTest.js'

const [, supportRequest] = forms

test('a page first opened offline says so, and recovers by itself', async ({
  page,
  link,
  agent,
  demo,
}) => {
  const outage = page.getByText('cannot be reached')
  await page.goto('/')
  await expect(ticketRows(page)).toHaveCount(24)
  await agent.waitFor('open_ticket')
  await link.setOffline(true)
  expect(await agent.call('open_ticket', { id: 1 })).toMatchObject({ code: 'network' })
  expect(await agent.call('filter_results', { filters: { query: 'zip' } })).toMatchObject({
    code: 'network',
  })
  expect(await agent.call('open_page', { path: '/help' })).toMatchObject({ path: '/help' })
  await expect(page.getByRole('region', { name: 'Your requests' })).toContainText(
    'cannot be reached',
  )
  await page.goBack()
  await page.getByLabel('Search').clear()
  await page.getByRole('link', { name: 'Hannah Weber' }).tap()
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Ticket 1')
  expect((await agent.call('get_page_context')).ticket.value.error).toContain('cannot be reached')
  await signOut(page)
  await expect(outage).toHaveCount(2)

  await link.setOffline(false)
  await expect(refundForm(page)).toBeVisible()
  await expect(outage).toHaveCount(0)
  await fillRefund(page, '5')
  await button(page, 'Send refund').tap()
  await expect.poll(() => paid(demo)).toEqual([5_00])
})

test('a balance is the new one, or comes with a warning', async ({ page, link, agent, demo }) => {
  await page.clock.install()
  await page.goto('/tickets/01')
  await fillRefund(page, '29')
  const release = link.hold(getTicket)
  await button(page, 'Send refund').tap()
  await expect(page.getByText('Refunded €29.00')).toBeVisible()
  await expect(orderCard(page)).toContainText('Updating…')
  const reading = agent.call('get_ticket')
  release()
  expect((await reading).order.refundableEuros).toBe(100)

  link.every(getTicket, 'loseRequest')
  await fillRefund(page, '10')
  await button(page, 'Send refund').tap()
  await expect(page.getByRole('alert')).toContainText('may be out of date')
  await expect(orderCard(page).getByText('may be old')).toBeInViewport()
  expect((await agent.call('get_ticket')).warning).toContain('may be out of date')

  // The browser never went offline, so no event announces the end of this outage.
  link.mend()
  await link.timeOut()
  await expect(orderCard(page)).toContainText('€90.00')
  await expect(orderCard(page)).not.toContainText('may be old')
  await expect(page.getByRole('alert')).toBeHidden()
  expect(await agent.call('get_ticket')).not.toHaveProperty('warning')
  expect(await paid(demo)).toEqual([29_00, 10_00])
})

test('the list of requests is whole, though it was loading during a send', async ({
  page,
  link,
  demo,
}) => {
  await demo.db.transaction(async (tx) => {
    for (let n = 1; n <= 21; n++)
      await tx.run("INSERT INTO desk_support_requests VALUES (NULL, 'maya', ?, 'x')", [String(n)])
  })
  link.next(/GET .*support-requests/, 'stallReply')
  await page.goto('/help')
  await supportRequest.fill(page, 22)
  await button(page, 'Send request').tap()
  await expect(page.getByRole('region', { name: 'Your requests' }).getByRole('group')).toHaveCount(
    22,
    { timeout: 8000 },
  )
  expect(link.count(postRequest)).toBe(1)
  expect(await supportRequest.saved(demo)).toHaveLength(22)
})

test('a window follows a change of user, and never acts as another', async ({
  page,
  context,
  link,
  agent,
  demo,
}) => {
  const agentCalls = page.getByRole('list', { name: 'What the agent did' })
  await page.goto('/help')
  await agent.waitFor('open_page')
  await agent.call('get_page_context')
  await openAgentNotes(page)
  await expect(agentCalls).toBeVisible()
  const other = await context.newPage()
  await other.goto('/')
  await switchUser(other, 'Inês')
  await expect(userButton(page)).toContainText('Inês')
  await openAgentNotes(page)
  await expect(agentCalls).toBeHidden()
  await other.close()

  // A change that this window does not hear of in time.
  await supportRequest.fill(page, 1)
  const release = link.hold(/GET .*session/)
  await page.request.post('/api/desk/session', { data: { userId: 'maya' } })
  await button(page, 'Send request').tap()
  await expect(page.getByRole('form')).toContainText('now signed in as Maya')
  release()
  await expect(userButton(page)).toContainText('Maya')
  expect(await supportRequest.saved(demo)).toEqual([])

  await switchUser(page, 'Sam')
  await expect(userButton(page)).toContainText('Sam')
  await supportRequest.fill(page, 2)
  await demo.db.transaction((tx) => tx.run('UPDATE sessions SET expires_at = 0'))
  await button(page, 'Send request').tap()
  await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible()
  await page.reload()
  await page.getByRole('button', { name: 'Sam Lindqvist' }).tap()
  await button(page, 'Send request').tap()
  await expect(page.getByText('Sent as request #1')).toBeVisible()
  expect(await demo.db.all('SELECT user_id, subject FROM desk_support_requests')).toEqual([
    { user_id: 'sam', subject: '2' },
  ])
})

test('text and filters outlast a reload, a retry, another user and a sign-out', async ({
  page,
  link,
  demo,
}) => {
  await page.goto('/')
  await page.getByLabel('Search').fill('zip')
  await page.reload()
  await expect(page.getByLabel('Search')).toHaveValue('zip')
  await expect(ticketRows(page)).toHaveCount(1)
  await anchor(page, 'Help').tap()

  await supportRequest.fill(page, 3)
  link.every(/session/, 'loseRequest')
  await page.reload()
  await expect(button(page, 'Try again')).toBeVisible()
  link.mend()
  await button(page, 'Try again').tap()
  await expect(page.getByLabel('Subject')).toHaveValue('3')
  await switchUser(page, 'Sam')
  await expect(page.getByLabel('Subject')).toHaveValue('')
  await signOut(page)
  await page.getByRole('button', { name: 'Maya Okafor' }).tap()
  await button(page, 'Send request').tap()
  await expect.poll(() => supportRequest.saved(demo)).toEqual([3])
})

test('diagnostics mark old results, and end on a stalled connection', async ({ page, link }) => {
  const card = page.getByRole('region', { name: 'Diagnostics' })
  await page.clock.install()
  await page.goto('/help')
  await expect(page.getByText('You have sent none.')).toBeVisible()
  link.every(/./, 'stallRequest')
  await button(page, 'Run diagnostics').tap()
  await page.clock.runFor(25_000)
  await expect(card).toContainText('0 of 10 requests answered within 2 s', { timeout: 4000 })

  await button(page, 'Run diagnostics').tap()
  await button(page, 'Cancel').tap()
  await expect(card).toContainText('These results are from an earlier one.')
})

test('the focus is never dropped, and an address that is no ticket says so', async ({
  page,
  link,
}) => {
  await page.goto('/')
  await ticketRows(page).first().press('Enter')
  await expect(page.getByRole('main')).toBeFocused()
  await fillRefund(page, '5')
  await button(page, 'Send refund').press('Enter')
  await expect(page.getByText('Refunded €5.00')).toBeInViewport()
  await page.keyboard.press('Enter')
  await expect(button(page, 'Send refund')).toBeFocused()
  expect(link.count(postRefund)).toBe(1)

  await page.goto('/tickets/abc')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Page not found')
  await expect(page.getByText('Refunded')).toBeHidden()
})

test('the header is one row on the narrowest phone, and its menu is whole', async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 568 })
  await page.goto('/')
  await expect(userButton(page)).toBeInViewport({ ratio: 1 })
  expect((await page.getByRole('banner').boundingBox()).height).toBeLessThan(64)
  await userButton(page).tap()
  await expect(page.locator('#user-menu')).toBeInViewport({ ratio: 1 })
})

test('one arrow key on the user menu changes no user', async ({ page, demo }) => {
  await page.goto('/')
  for (const key of ['ArrowDown', 'Enter', 'ArrowDown']) await userButton(page).press(key)
  await page.keyboard.press('Escape')
  await expect(userButton(page)).toBeFocused()
  const signIns = () => demo.db.all("SELECT subject FROM audit_log WHERE action LIKE '%session'")

  for (const key of ['Enter', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key)
  await expect(userButton(page)).toContainText('Inês')
  await expect(userButton(page)).toBeFocused()
  expect(await signIns()).toEqual([{ subject: 'maya' }, { subject: 'ines' }])
})

test('a double tap on "Run diagnostics" runs them once, to the end', async ({ page }) => {
  await page.goto('/help')
  await button(page, 'Run diagnostics').dblclick({ delay: 80 })
  await expect(page.getByText('10 of 10 requests answered')).toBeVisible()
})

for (const { name, title, path, field, fill } of forms) {
  test(`the inspector's button keeps off the Discard of a ${name}`, async ({ page }) => {
    const [launcher, discard] = [button(page, 'Toolmount'), discardButton(page, title)]
    async function overlaps() {
      const [a, b] = [await launcher.boundingBox(), await discard.boundingBox()]
      return (
        a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
      )
    }
    await page.goto(path)
    await fill(page, 5)
    await expect(launcher).toBeVisible()
    // The narrowest screen with both buttons in a row, scrolled so that Discard is in the corner.
    const row = await discard.locator('..').boundingBox()
    const right = await discard.evaluate((element) => element.getBoundingClientRect().right)
    await page.setViewportSize({ width: Math.ceil(right + row.x) + 1, height: 480 })
    await discard.evaluate((element) =>
      scrollBy(0, element.getBoundingClientRect().bottom - innerHeight + 16),
    )
    await expect(discard).toBeInViewport({ ratio: 1 })
    await expect.poll(overlaps).toBe(false)

    const { x, y, width, height } = await discard.boundingBox()
    await page.touchscreen.tap(x + width - 6, y + height / 2)
    await expect(field(page)).toHaveValue('')
  })
}
