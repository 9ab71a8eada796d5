// The bistro's pages through outages, reloads and input as people really give it.
import { expect } from '@playwright/test'
import { addDays, today } from '@toolmount/api/bistro'
import {
  basket,
  booking,
  bookingForm,
  dishes,
  goTo,
  nextWeek,
  savedBookings,
  savedOrders,
  tap,
  typeBooking,
} from './person.js'
import { test } from './phoneTest.js'

const save = (page, path, data) =>
  page.request.post(`/api/bistro${path}`, {
    data,
    headers: { 'Idempotency-Key': crypto.randomUUID() },
  })

test('wrong amount: a decimal comma is read, and the wheel changes no number', async ({
  page,
  demo,
}) => {
  await page.goto('/')
  await page.getByLabel('Up to €').pressSequentially('3,50')
  await expect(dishes(page)).toHaveText(['Filter coffee'])
  await page.getByLabel('Up to €').fill('1,500')
  await expect(page.getByRole('alert')).toContainText('“1,500” is not a price')

  await goTo(page, 'Book a table')
  await typeBooking(page)
  await page.getByLabel('Guests').click({ position: { x: 10, y: 10 } })
  const top = await page.evaluate(() => scrollY)
  await page.mouse.wheel(0, 100)
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(top)
  await tap(page, 'Book table')
  await expect.poll(() => savedBookings(demo)).toEqual([booking])
})

test('lost text: a reload keeps the filters, the basket, the search and the booking', async ({
  page,
  agent,
  demo,
}) => {
  await page.goto('/')
  await page.getByLabel('Search').fill('vegan')
  await page.getByLabel('Category').selectOption('mains')
  await tap(page, 'Add Ratatouille')
  await page.getByLabel('Note for the kitchen').fill('No basil')
  await goTo(page, 'Book a table')
  await page.getByLabel('When').fill('lunch')
  await typeBooking(page)
  await page.reload()

  await expect(page.getByLabel('When')).toHaveValue('lunch')
  await agent.waitFor('prepare_order')
  expect(await agent.call('prepare_order', { note: 'Extra basil' })).toMatchObject({
    code: 'conflict',
  })
  await tap(page, 'Book table')
  await tap(page, 'Place order')
  await expect.poll(() => savedBookings(demo)).toEqual([booking])
  await expect.poll(() => savedOrders(demo)).toEqual([{ total_cents: 15_00, note: 'No basil' }])
  await goTo(page, 'Menu')
  await expect(dishes(page)).toHaveText(['Ratatouille'])
})

test('stuck: a page first opened offline says so, and opens when the connection is back', async ({
  page,
  agent,
  link,
  demo,
}) => {
  await page.goto('/book')
  await typeBooking(page)
  await agent.waitFor('open_page')
  await expect(page.getByRole('button', { name: 'Toolmount' })).toBeVisible()
  await link.setOffline(true)
  expect(await agent.call('open_page', { path: '/visits' })).toMatchObject({
    code: 'network',
    error: expect.stringContaining('could not be loaded'),
  })
  await expect(page.getByText('could not be loaded')).toBeInViewport()
  await tap(page, 'Try again')

  await link.setOffline(false)
  await expect(page.getByText('None coming up')).toBeVisible()
  await goTo(page, 'Book a table')
  await tap(page, 'Book table')
  await expect.poll(() => savedBookings(demo)).toEqual([booking])
})

test('stuck: a page whose code stalls times out, unless the guest has gone elsewhere', async ({
  page,
  link,
}) => {
  const code = '**/assets/BookingPage*.js'
  const message = page.getByText('could not be loaded')
  await page.clock.install()
  await page.route(code, () => {})
  await page.goto('/')
  await Promise.all([page.waitForRequest(code), goTo(page, 'Book a table')])
  await goTo(page, 'Your visits')
  await expect(page.getByText('None coming up')).toBeVisible()
  await link.timeOut()
  await expect(message).toBeHidden()

  await Promise.all([page.waitForRequest(code), page.goto('/book', { waitUntil: 'commit' })])
  await link.timeOut()
  await expect(message).toBeInViewport()
  await page.route(code, (route) => route.continue())
  await tap(page, 'Try again')
  await expect(page.getByLabel('Email')).toBeVisible()
})

test('stuck: "Try again" while the server is down keeps the bistro on screen', async ({ page }) => {
  await page.clock.install()
  await page.goto('/')
  await tap(page, 'Add Ratatouille')
  await expect(page.getByRole('button', { name: 'Toolmount' })).toBeVisible()
  await page.route('**', (route) => route.abort())
  await goTo(page, 'Your visits')
  await Promise.all([
    page.waitForEvent('requestfailed', (request) => /api/.test(request.url())),
    tap(page, 'Try again'),
  ])
  await expect(page.getByText('could not be loaded')).toBeVisible()

  await page.unroute('**')
  await page.clock.fastForward(5000)
  await expect(page.getByText('None coming up')).toBeVisible()
  await expect(page.getByLabel('Total')).toHaveText('€15.00')
})

test('"cannot be reached" ends with the outage, though the browser was never offline', async ({
  page,
  link,
  demo,
}) => {
  await page.clock.install()
  await page.goto('/')
  await tap(page, 'Add Ratatouille')
  link.every(/./, 'loseRequest')
  await tap(page, 'Place order')
  await expect(page.getByRole('alert')).toContainText('cannot be reached')
  link.mend()
  await page.clock.fastForward(5000)
  await expect(page.getByRole('alert')).toContainText('Not sent. The connection is back')
  expect(await savedOrders(demo)).toEqual([])

  link.every(/./, 'loseRequest')
  await page.reload()
  await expect(page.getByRole('alert')).toContainText('cannot be reached')
  await expect(basket(page)).not.toContainText('€0.00')
  link.mend()
  await page.clock.fastForward(5000)
  await expect(page.getByLabel('Total')).toHaveText('€15.00')
  await expect(page.getByRole('alert')).toBeHidden()
})

test('stale figure: a list that could not be fetched again is marked, and not repeated', async ({
  page,
  agent,
  link,
  demo,
}) => {
  await page.goto('/')
  await tap(page, 'Add Ratatouille')
  await goTo(page, 'Your visits')
  await expect(page.getByText('None yet')).toBeVisible()
  link.every(/GET .*orders/, 'failBeforeSaving')
  await tap(page, 'Place order')
  await expect(basket(page)).toContainText('Order 1')
  await expect(page.getByText('may be out of date')).toBeVisible()
  expect(await agent.call('list_visits')).toMatchObject({ code: 'server_error' })

  link.mend()
  await tap(page, 'Try again')
  await expect(page.getByRole('heading', { name: 'Your visits' })).toBeFocused()
  await expect(page.getByRole('article')).toHaveCount(1)
  expect(await savedOrders(demo)).toHaveLength(1)
})

test('lost booking: one made 50 days ahead is listed on its day', async ({
  page,
  context,
  demo,
}) => {
  const date = addDays(today(), 50)
  await page.goto('/book')
  await typeBooking(page, { date })
  await tap(page, 'Book table')
  await expect(bookingForm(page)).toContainText('Booked.')

  // The server's clock cannot be moved from here, so the session is made 50 days older.
  const seconds = 50 * 24 * 60 * 60
  await demo.db.transaction((tx) =>
    tx.run('UPDATE sessions SET expires_at = expires_at - ?', [seconds * 1000]),
  )
  const [cookie] = await context.cookies()
  await context.addCookies([{ ...cookie, expires: cookie.expires - seconds }])
  await page.goto('/visits')
  await expect(page.getByRole('article')).toContainText(booking.name)
  expect(await savedBookings(demo)).toEqual([{ ...booking, date }])
  expect((await context.cookies())[0].expires).toBeGreaterThanOrEqual(cookie.expires)
})

test('late refusal: a taken table is refused when the agent fills the form', async ({
  page,
  agent,
  demo,
}) => {
  const party = { ...booking, guests: 8 }
  await save(page, '/session', {})
  await save(page, '/bookings', party)
  await page.goto('/book')
  await agent.waitFor('book_table')
  expect(await agent.call('book_table', party)).toMatchObject({
    code: 'forbidden',
    error: expect.stringContaining('17:30, 18:00, 21:00, 21:30'),
  })
  await expect(page.getByLabel('Name')).toHaveValue('')
  expect(await agent.call('book_table', { ...party, date: addDays(today(), 61) })).toMatchObject({
    code: 'invalid_input',
  })
  expect(await agent.call('book_table', { ...party, time: '21:00' })).toMatchObject({
    status: 'awaiting_person',
  })
  expect(await savedBookings(demo)).toEqual([party])
})

test('a search offers the nearest times, and one that stalls shows no old ones', async ({
  page,
  link,
  demo,
}) => {
  await page.clock.install()
  await page.goto('/book')
  await page.getByLabel('Day').fill(nextWeek)
  const times = page.getByRole('list', { name: 'Free times' }).getByRole('button')
  async function search(when) {
    await page.getByLabel('When').fill(when)
    await tap(page, 'Find tables')
  }
  await search('tonight at 8')
  await expect(times).toHaveText(['20:00'])

  link.every(/GET/, 'stallRequest')
  await search('7:15pm')
  await expect(page.getByText('Looking…')).toBeVisible()
  await expect(times).toHaveCount(0)
  await link.timeOut()
  await expect(page.getByRole('alert')).toContainText('cannot be reached')

  link.mend()
  await search('7:15pm')
  await expect(times).toHaveText(['18:30', '19:00', '19:30', '20:00'])
  await tap(page, '19:30')
  await page.getByLabel('Name').fill(booking.name)
  await page.getByLabel('Email').fill(booking.email)
  await tap(page, 'Book table')
  await expect.poll(() => savedBookings(demo)).toEqual([{ ...booking, guests: 2 }])
})

test('a list that stops at 20 says so', async ({ page, agent, demo }) => {
  await save(page, '/session', {})
  for (let count = 0; count < 21; count++) {
    await save(page, '/orders', { items: [{ productId: 'coffee' }], totalCents: 3_20 })
  }
  await page.goto('/visits')
  await expect(page.getByText('Only the latest 20 orders')).toBeVisible()
  await agent.waitFor('list_visits')
  expect((await agent.call('list_visits')).note).toContain('latest 20')
  expect(await savedOrders(demo)).toHaveLength(21)
})

test('the focus goes to the heading of a new page, unless the person is at their basket', async ({
  page,
  agent,
}) => {
  await page.goto('/')
  await tap(page, 'Add Ratatouille')
  for (const name of ['Book a table', 'Your visits', 'Book a table', 'Menu']) {
    await goTo(page, name)
    await expect(page.getByRole('heading', { name, exact: true })).toBeFocused()
  }
  await page.getByLabel('Search').fill('soup')
  await tap(page, 'Show everything')
  await expect(page.getByRole('heading', { name: 'Menu' })).toBeFocused()

  await page.getByLabel('Note for the kitchen').fill('No')
  expect(await agent.call('open_page', { path: '/visits' })).toMatchObject({ path: '/visits' })
  await expect(page.getByLabel('Note for the kitchen')).toBeFocused()
})
