import { expect } from '@playwright/test'
import { answerConfirmation } from '../../../tests/e2e/answerConfirmation.js'
import { demoTest } from '../../../tests/e2e/demoTest.js'
import { expectAccessible } from '../../../tests/e2e/expectAccessible.js'
import {
  basket,
  booking,
  bookingForm,
  collection,
  dishes,
  goTo,
  loseNextReply,
  nextWeek,
  press,
  savedBookings,
  savedOrders,
} from './person.js'

const test = demoTest('bistro')

const items = [{ productId: 'risotto', quantity: 2 }]

async function prepareOrder(page, agent) {
  await page.goto('/')
  await agent.waitFor('prepare_order')
  return agent.call('prepare_order', { items, ...collection })
}

async function placeOrder(page, agent, { draftId }, button = 'Place order') {
  const [result] = await Promise.all([
    agent.call('place_order', { draftId }),
    answerConfirmation(page, button),
  ])
  return result
}

test('search_products, called from outside the page, changes the DOM', async ({ page, agent }) => {
  await page.goto('/')
  await agent.waitFor('search_products')
  const result = await agent.call('search_products', {
    filters: { query: 'vegan', minPrice: 5, maxPrice: 15 },
  })
  expect(result.rows).toMatchObject([
    { id: 'bread', category: 'starters', diet: 'vegan' },
    { id: 'ratatouille', category: 'mains', diet: 'vegan' },
  ])
  expect(await dishes(page).allTextContents()).toEqual(['Bread and olives', 'Ratatouille'])
  await expect(page.getByLabel('Search')).toHaveValue('vegan')
  await page.getByText('For your agent').click()
  await expect(page.getByRole('list', { name: 'What it did' })).toHaveText(/search_products\s*ok/)
})

test('a real MCP client orders: the person edits and approves', async ({ mcp, demo }) => {
  const { page } = mcp
  await mcp.waitFor('prepare_order')
  const { rows } = await mcp.call('search_products', { filters: { query: 'mushrooms' } })
  const draft = await mcp.call('prepare_order', {
    items: [{ productId: rows[0].id }],
    ...collection,
  })

  await press(page, 'One more Mushroom risotto')
  await page.getByLabel('Note for the kitchen').fill('No thyme')
  const placing = mcp.call('place_order', { draftId: draft.draftId })
  await expect(page.getByRole('dialog')).toContainText(/2 × Mushroom risotto.*No thyme.*€34\.00/)
  expect(await savedOrders(demo)).toEqual([])
  await answerConfirmation(page, 'Place order')

  expect(await placing).toEqual({ orderId: 1, total: '€34.00' })
  expect(await savedOrders(demo)).toEqual([{ total_cents: 34_00, note: 'No thyme' }])
  expect(await mcp.call('place_order', { draftId: draft.draftId })).toEqual({
    ok: true,
    status: 'already_saved',
  })
  expect(await savedOrders(demo)).toHaveLength(1)
})

test('a real MCP client fills in a booking: the person edits and submits', async ({
  mcp,
  demo,
}) => {
  const { page } = mcp
  await mcp.waitFor('open_page')
  await mcp.call('open_page', { path: '/book' })
  const found = await mcp.call('find_tables', { date: nextWeek, guests: 4, timeRange: '7-9pm' })
  expect(found).toMatchObject({ from: '19:00', to: '21:00' })

  const filled = await mcp.call('book_table', { ...booking, time: found.times[1] })
  expect(filled).toMatchObject({ status: 'awaiting_person' })
  await expect(bookingForm(page)).toContainText(
    'Your agent changed: date, guests, time, name, email.',
  )
  await expectAccessible(page)
  expect(await savedBookings(demo)).toEqual([])

  await page.getByLabel('Guests').fill('3')
  await press(page, 'Book table')
  await expect(bookingForm(page)).toContainText('Booked. Table for 3')
  expect(await savedBookings(demo)).toEqual([{ ...booking, guests: 3 }])
  expect((await mcp.call('get_page_context')).booking.value.booked).toMatchObject({ guests: 3 })
})

test('tools come and go with the page, and the panel shows them', async ({ page, agent }) => {
  await prepareOrder(page, agent)
  const everywhere = ['get_page_context', 'open_page', 'place_order', 'prepare_order']
  for (const [path, own] of [
    ['/book', ['book_table', 'find_tables']],
    ['/visits', ['cancel_booking', 'list_visits']],
    ['/', ['search_products']],
    ['/book', ['book_table', 'find_tables']],
  ]) {
    await agent.call('open_page', { path })
    expect(agent.names()).toEqual([...everywhere, ...own].sort())
  }
  await page.getByText('For your agent').click()
  const listed = (name) => page.getByRole('list', { name }).getByRole('listitem')
  await expect(listed('read tools')).toHaveText(['find_tables', 'get_page_context'])
  await expect(listed('draft tools')).toHaveText(['book_table', 'open_page', 'prepare_order'])
  await expect(listed('commit tools')).toHaveText(['place_order'])
})

test('the dialog shows the whole order each time, and hides none of its changes', async ({
  page,
  agent,
  demo,
}) => {
  const dialog = page.getByRole('dialog')
  await prepareOrder(page, agent)
  await press(page, 'Place order')
  await expect(basket(page)).toContainText('Order 1 is with the kitchen')

  const order = { items, note: 'No thyme', ...collection }
  await agent.call('prepare_order', {})
  const { draftId } = await agent.call('prepare_order', order)
  const placing = agent.call('place_order', { draftId })
  await expect(dialog).toContainText(/2 × Mushroom risotto.*No thyme.*Ada.*19:30.*€34\.00/)
  await expect(dialog.getByRole('heading', { name: 'Changes' })).toBeVisible()
  for (const text of ['No thyme', 'Ada', '19:30'])
    await expect(dialog.getByText(text)).toHaveCount(1)
  await answerConfirmation(page, 'Place order')
  await placing
  expect(await savedOrders(demo)).toMatchObject([{ note: '' }, { note: 'No thyme' }])
})

test('a lost reply and a retry across a restart make one order', async ({ page, agent, demo }) => {
  const draft = await prepareOrder(page, agent)
  await loseNextReply(page, '/orders')
  await page.route('**/commits/*', (route) => route.abort())
  expect(await placeOrder(page, agent, draft)).toMatchObject({ code: 'outcome_unknown' })
  await expect(page.getByText('may have gone through')).toBeVisible()
  expect(await savedOrders(demo)).toHaveLength(1)

  await demo.restartApi()
  expect(await placeOrder(page, agent, draft)).toMatchObject({ orderId: 1 })
  expect(await savedOrders(demo)).toHaveLength(1)

  // Once the first is known to be done, the same basket is a second order.
  const again = await agent.call('prepare_order', { items, ...collection })
  expect(await placeOrder(page, agent, again)).toMatchObject({ orderId: 2 })
})

test('when the network fails the basket stays, and both are told', async ({
  page,
  agent,
  demo,
}) => {
  const draft = await prepareOrder(page, agent)
  await demo.stopApi()
  const failure = await placeOrder(page, agent, draft)
  expect(failure).toMatchObject({
    code: 'network',
    error: expect.stringContaining('cannot be reached'),
  })
  await expect(basket(page).getByRole('alert')).toHaveText(failure.error)
  await expect(page.getByLabel('Portions of Mushroom risotto')).toHaveText('2')

  await demo.restartApi()
  expect(await placeOrder(page, agent, draft)).toMatchObject({ orderId: 1 })
})

test('a price that changed after it was shown is never charged', async ({ page, agent, demo }) => {
  const draft = await prepareOrder(page, agent)
  await demo.db.transaction((tx) => tx.run('UPDATE bistro_products SET price_cents = 1800'))
  expect(await placeOrder(page, agent, draft)).toMatchObject({ code: 'menu_changed' })
  await expect(page.getByLabel('Total')).toHaveText('€36.00')
  expect(await placeOrder(page, agent, draft, 'Cancel')).toMatchObject({ code: 'declined' })
  expect(await savedOrders(demo)).toEqual([])
})

test('a filled-in booking survives a look at the menu', async ({ page, agent }) => {
  await page.goto('/book')
  await agent.waitFor('book_table')
  await agent.call('book_table', booking)
  await goTo(page, 'Menu')
  await expect.poll(agent.names).not.toContain('book_table')
  await page.goBack()
  await expect(page.getByLabel('Email')).toHaveValue(booking.email)
})
