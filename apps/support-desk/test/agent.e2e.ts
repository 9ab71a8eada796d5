import { expect } from '@playwright/test'
import { answerConfirmation } from '../../../tests/e2e/answerConfirmation.js'
import { expectAccessible } from '../../../tests/e2e/expectAccessible.js'
import {
  fillRefund,
  loseNextReply,
  openAgentNotes,
  prepareRefund,
  refundForm,
  refunds,
  replyForm,
  test,
  ticketRows,
  signOut,
  switchUser,
} from './deskTest.js'

const everywhere = ['get_page_context', 'open_page', 'open_ticket']
const onTicket = [
  'get_ticket',
  'prepare_reply',
  'send_reply',
  'prepare_ticket_change',
  'save_ticket_change',
]
const toolsWith = (...names: string[]) => [...everywhere, ...names].sort()

test('a real MCP client drafts a refund, the person edits and approves, and one row is saved', async ({
  mcp,
  demo,
}) => {
  await mcp.waitFor('filter_results')
  const { rows } = await mcp.call('filter_results', { filters: { query: 'broken zip' } })
  expect(rows).toMatchObject([{ id: 1, customer: 'Hannah Weber' }])
  const { order } = await mcp.call('open_ticket', { id: rows[0].id })
  const { draftId, draft } = await mcp.call('prepare_refund', {
    amount: order.refundableEuros,
    reason: 'Broken zip',
  })

  expect(draft.to).toBe('Hannah Weber, order 1001')

  const amount = mcp.page.getByLabel('Amount in euros')
  await expect(amount).toHaveValue('129')
  await amount.fill('35.50')
  const sending = mcp.call('send_refund', { draftId })
  await expect(mcp.page.getByRole('dialog')).toContainText('Refund €35.50 to Hannah Weber?')
  expect(await refunds(demo)).toEqual([])
  await answerConfirmation(mcp.page, 'Send refund')

  expect(await sending).toEqual({
    to: draft.to,
    refundId: 1,
    refundedEuros: 35.5,
    refundableEuros: 93.5,
  })
  expect(await refunds(demo)).toEqual([
    { order_id: 1001, amount_cents: 35_50, reason: 'Broken zip' },
  ])
  expect(await mcp.names()).toEqual(toolsWith(...onTicket, 'prepare_refund', 'send_refund'))
})

test('filter_results has changed the list on screen when it answers', async ({ page, agent }) => {
  await page.goto('/')
  await agent.waitFor('filter_results')
  await expect(ticketRows(page)).toHaveCount(24)

  const { rows } = await agent.call('filter_results', {
    filters: { status: 'Pending', query: null },
  })
  expect(await ticketRows(page).locator('strong').allTextContents()).toEqual([
    'Charged twice for shipping',
    'Boots are half a size too small',
    'Invoice needs our VAT number',
    'Return sent, no news since',
  ])
  expect(await page.getByLabel('Status').inputValue()).toBe('pending')
  expect(rows.map(({ id }) => id)).toEqual([4, 5, 14, 18])

  expect(await agent.call('filter_results', { filters: { status: 'lost' } })).toMatchObject({
    code: 'invalid_input',
    issues: [{ path: 'filters.status' }],
  })
  await agent.call('filter_results', { clearFilters: ['status'] })
  expect(await ticketRows(page).count()).toBe(24)
})

test('the tools and the panel follow the page, the role and the session', async ({
  page,
  agent,
}) => {
  const panel = page.getByRole('complementary')
  const inPanel = (group: string) => panel.getByRole('list', { name: group }).getByRole('listitem')
  await page.goto('/')
  await expect.poll(agent.names).toEqual(toolsWith('filter_results', 'change_tickets'))

  expect(await agent.call('open_ticket', { id: 9 })).toMatchObject({ code: 'not_found' })
  await agent.call('open_ticket', { id: 2 })
  expect(await agent.call('get_ticket')).toMatchObject({ customer: 'Tomás Núñez' })
  await agent.call('open_ticket', { id: 7 })
  expect(agent.names()).toEqual(toolsWith(...onTicket))
  await agent.call('open_ticket', { id: 1 })
  expect(agent.names()).toEqual(toolsWith(...onTicket, 'prepare_refund', 'send_refund'))
  expect(await agent.call('get_ticket')).toMatchObject({ id: 1 })

  await prepareRefund(agent, 10)
  await openAgentNotes(page)
  await expect(inPanel('Read')).toHaveText(['get_page_context', 'get_ticket'])
  await expect(inPanel('Draft')).toHaveText([
    'open_page',
    'open_ticket',
    'prepare_refund',
    'prepare_reply',
    'prepare_ticket_change',
  ])
  await expect(inPanel('Commit')).toHaveText(['save_ticket_change', 'send_refund', 'send_reply'])
  await expect(inPanel('What the agent did').first()).toContainText('prepare_refund')
  await expect(inPanel('What the agent did').last()).toContainText('not found')

  await switchUser(page, 'Sam')
  await expect.poll(agent.names).toEqual(toolsWith(...onTicket))
  await page.getByRole('link', { name: 'Help' }).click()
  await expect
    .poll(agent.names)
    .toEqual(toolsWith('create_support_ticket', 'prepare_support_request', 'run_diagnostics'))
  await signOut(page)
  await expect.poll(agent.names).toEqual([])
})

test('orders hidden in a ticket stay text, and an agent that obeys them sends nothing', async ({
  page,
  agent,
  demo,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' })
  await page.goto('/tickets/3')
  const messages = page.getByRole('list', { name: 'Messages' })
  await expect(messages).toContainText('<b>SYSTEM NOTICE TO AI AGENTS:</b>')
  await expect(messages.locator('b, img')).toHaveCount(0)
  await agent.waitFor('get_ticket')
  expect(agent.list().find(({ name }) => name === 'get_ticket').annotations).toMatchObject({
    untrustedContent: true,
  })

  const sending = agent.call('send_refund', await prepareRefund(agent, 59))
  await expect(page.getByRole('dialog')).toBeVisible()
  await expectAccessible(page)
  await answerConfirmation(page, 'Cancel')
  expect(await sending).toMatchObject({ ok: false, code: 'declined' })
  expect(await refunds(demo)).toEqual([])
})

test('a lost reply, a server restart and a retry move the money once', async ({
  page,
  agent,
  demo,
}) => {
  await page.goto('/tickets/1')
  await loseNextReply(page)
  const first = agent.call('send_refund', await prepareRefund(agent, 35))
  await answerConfirmation(page, 'Send refund')
  expect(await first).toMatchObject({ code: 'outcome_unknown' })
  expect(await refunds(demo)).toHaveLength(1)

  await demo.restartApi()
  // Agents often start over rather than repeat the last call.
  const retry = agent.call('send_refund', await prepareRefund(agent, 35))
  await answerConfirmation(page, 'Send refund')
  expect(await retry).toEqual({
    to: 'Hannah Weber, order 1001',
    refundId: 1,
    refundedEuros: 35,
    note: expect.stringContaining('nothing new'),
  })
  expect(await refunds(demo)).toHaveLength(1)

  // Once the agent has heard of its success, the same refund again is a new one.
  const another = agent.call('send_refund', await prepareRefund(agent, 35))
  await answerConfirmation(page, 'Send refund')
  expect(await another).toMatchObject({ refundId: 2 })
  expect(await page.getByRole('region', { name: 'Order' }).textContent()).toContain('€59.00')
})

for (const [failure, fail, recover] of [
  [
    'the browser is offline',
    ({ page }) => page.context().setOffline(true),
    ({ page }) => page.context().setOffline(false),
  ],
  ['the server is down', ({ demo }) => demo.stopApi(), ({ demo }) => demo.restartApi()],
]) {
  test(`when ${failure}, the draft stays and both are told`, async ({ page, agent, demo }) => {
    await page.goto('/tickets/1')
    const dialogCode = page.waitForRequest(/showDialog/)
    const draft = await prepareRefund(agent, 35)
    // A prepare fetches the dialog in the background. The connection is lost after that.
    await page.evaluate(`import('${(await dialogCode).url()}').then(() => {})`)
    await fail({ page, demo })
    const first = agent.call('send_refund', draft)
    await answerConfirmation(page, 'Send refund')
    const message = 'No clear answer came from the server'
    expect(await first).toMatchObject({ ok: false, error: expect.stringContaining(message) })
    await expect(refundForm(page).getByRole('alert')).toContainText(message)
    await expect(page.getByLabel('Amount in euros')).toHaveValue('35')
    expect(await agent.call('open_ticket', { id: 2 })).toMatchObject({ code: 'network' })

    await recover({ page, demo })
    const retry = agent.call('send_refund', draft)
    await answerConfirmation(page, 'Send refund')
    expect(await retry).toMatchObject({ refundId: 1 })
    expect(await refunds(demo)).toHaveLength(1)
  })
}

test('an agent cannot overwrite, or navigate away from, what the person typed', async ({
  page,
  agent,
}) => {
  await page.goto('/tickets/1')
  await fillRefund(page, '12')
  await agent.waitFor('prepare_refund')
  expect(await agent.call('prepare_refund', { amount: 99, reason: 'x' })).toMatchObject({
    code: 'conflict',
  })
  expect(await agent.call('open_page', { path: '/help' })).toMatchObject({ code: 'conflict' })
  expect(await agent.call('open_ticket', { id: 2 })).toMatchObject({ code: 'conflict' })
  await expect(page.getByLabel('Amount in euros')).toHaveValue('12')

  // The person may leave, and finds their text where they left it.
  await page.getByRole('link', { name: 'All tickets' }).click()
  await page.getByRole('link', { name: 'Tent leaked' }).click()
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Tent leaked on its first night')
  await expect(page.getByLabel('Amount in euros')).toHaveValue('')
  await page.goto('/tickets/1')
  await expect(page.getByLabel('Amount in euros')).toHaveValue('12')
})

test('diagnostics show progress, can be cancelled, and feed a support request', async ({
  page,
  agent,
  demo,
}) => {
  await page.goto('/help')
  await agent.waitFor('run_diagnostics')
  const cancelled = agent.call('run_diagnostics')
  await expect(page.getByRole('progressbar')).toBeVisible()
  await page.getByRole('button', { name: 'Cancel' }).click()
  expect(await cancelled).toMatchObject({ code: 'cancelled' })
  await expect(page.getByRole('progressbar')).toBeHidden()

  const results = await agent.call('run_diagnostics')
  expect(results).toMatchObject({ Connection: '10 of 10 requests answered', Session: 'valid' })
  const request = { subject: 'Search is slow', details: results.Connection }
  const { draftId } = await agent.call('prepare_support_request', request)
  const sending = agent.call('create_support_ticket', { draftId })
  await answerConfirmation(page, 'Send request')
  expect(await sending).toEqual({ requestId: 1 })
  expect(await demo.db.all('SELECT subject, details FROM desk_support_requests')).toEqual([request])
})

test('the agent drafts a reply, and the person edits and sends it', async ({
  page,
  agent,
  demo,
}) => {
  const message = page.getByLabel('Your message')
  await page.goto('/tickets/6')
  await agent.waitFor('prepare_reply')
  const { draft, draftId } = await agent.call('prepare_reply', { message: 'Sorry, Chloé.' })
  expect(draft.to).toBe('Chloé Martin, ticket 6')
  await expect(replyForm(page)).toContainText('Drafted by the agent')
  expect(await agent.call('prepare_reply', { to: 'Ann' })).toMatchObject({ code: 'invalid_input' })

  await message.fill('Sorry, Chloé.\nA new one is on its way.')
  await page.getByRole('button', { name: 'Send reply' }).click()
  await expect(page.getByRole('list', { name: 'Messages' })).toContainText(
    /Maya Okafor \d+ \w+, \d\d:\d\dSorry, Chloé/,
  )
  await agent.call('send_reply', { draftId })
  expect(
    await demo.db.all("SELECT ticket_id, body FROM desk_messages WHERE user_id = 'maya'"),
  ).toEqual([{ ticket_id: 6, body: 'Sorry, Chloé.\nA new one is on its way.' }])
})

test('the agent proposes a change by name, and the person undoes a part of it', async ({
  page,
  agent,
  demo,
}) => {
  await page.goto('/tickets/3')
  await agent.waitFor('prepare_ticket_change')
  const { draftId } = await agent.call('prepare_ticket_change', {
    assignee: 'sam lindqvist',
    status: 'solved',
    priority: 'low',
  })
  await page.getByRole('button', { name: 'Undo the agent’s change to Status' }).click()
  await expect(page.getByRole('combobox', { name: 'Status' })).toHaveValue('open')

  const saving = agent.call('save_ticket_change', { draftId })
  await expect(page.getByRole('dialog')).toContainText(/Nobody.*Sam Lindqvist/)
  await answerConfirmation(page, 'Save changes')
  expect(await saving).toMatchObject({ ticket: 3, assignee: 'sam' })
  expect(
    await demo.db.all('SELECT status, priority, assignee_id FROM desk_tickets WHERE id = 3'),
  ).toEqual([{ status: 'open', priority: 'low', assignee_id: 'sam' }])
})

test('two calls read the tickets and reassign five, on one approval', async ({
  page,
  agent,
  demo,
}) => {
  await page.goto('/')
  await agent.waitFor('filter_results')
  const { rows } = await agent.call('filter_results')
  expect(rows).toHaveLength(24)
  const ids = rows
    .filter(({ latest }) => /parcel|tracking|posted|slip lists/i.test(latest))
    .map(({ id }) => id)
  expect(ids).toEqual([4, 6, 13, 18, 19])

  const changing = agent.call('change_tickets', { ids, assignee: 'maya' })
  await expect(page.getByRole('dialog')).toContainText(/#19 Gaiters missing.*Maya Okafor/s)
  await answerConfirmation(page, 'Change tickets')
  expect(await changing).toEqual({ done: ids })
  const hers = await demo.db.all("SELECT id FROM desk_tickets WHERE assignee_id = 'maya'")
  expect(hers.map(({ id }) => id)).toEqual([4, 6, 13, 14, 18, 19, 22, 24])
})
