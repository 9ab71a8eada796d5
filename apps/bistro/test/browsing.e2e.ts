// The bistro's pages through outages, reloads and input as people really give it.
import { expect } from '@playwright/test'
import { addDays, today } from '@toolmount/api/bistro'
import {
  basket,
  booking,
  bookingForm,
  collection,
  dishes,
  goTo,
  nextWeek,
  openBasket,
  savedBookings,
  savedOrders,
  tap,
  typeBooking,
  typeOrder,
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

test('lost text: a reload keeps the filters, the basket and the booking', async ({
  page,
  agent,
  demo,
}) => {
  await page.goto('/')
  await page.getByLabel('Search').fill('vegan')
  await page.getByLabel('Category').selectOption('mains')
  await typeOrder(page)
  await page.getByLabel('Note for the kitchen').fill('No basil')
  await goTo(page, 'Book a table')
  await typeBooking(page)
  await page.reload()

  await agent.waitFor('prepare_order')
  expect(await agent.call('prepare_order', { note: 'Extra basil' })).toMatchObject({
    code: 'conflict',
  })
  await tap(page, 'Book table')
  await openBasket(page)
  await tap(page, 'Place order')
  await expect.poll(() => savedBookings(demo)).toEqual([booking])
  await expect.poll(() => savedOrders(demo)).toEqual([{ total_cents: 15_00, note: 'No basil' }])
  await goTo(page, 'Menu')
  await expect(dishes(page)).toHaveText(['Ratatouille'])
})

test('stuck: a page first opened offline says so, and never takes the guest from their typing', async ({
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

  const note = page.getByLabel('Anything we should know')
  await note.fill('A table by')
  await Promise.all([page.waitForResponse('**/products'), link.setOffline(false)])
  await link.idle()
  await page.keyboard.type(' the window', { delay: 30 })
  await expect(note).toHaveValue('A table by the window')
  await expect(page).toHaveURL(/book$/)

  // Nor does a retry whose answer comes once they are typing again.
  const release = link.hold(/products/)
  await tap(page, 'Try again')
  await note.focus()
  release()
  await link.idle()
  await page.keyboard.type(', please', { delay: 30 })
  await expect(note).toBeFocused()

  await tap(page, 'Try again')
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
  await tap(page, 'Try again')
  await expect(page.getByText('None coming up')).toBeVisible()
  await expect(page.getByRole('link', { name: 'View basket' })).toContainText('€15.00')
})

test('"cannot be reached" ends with the outage, though the browser was never offline', async ({
  page,
  link,
  demo,
}) => {
  await page.clock.install()
  await page.goto('/')
  await typeOrder(page)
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
  await typeOrder(page)
  const release = link.hold(/POST .*orders/)
  await tap(page, 'Place order')
  await goTo(page, 'Your visits')
  await expect(page.getByText('None yet')).toBeVisible()
  link.every(/GET .*orders/, 'failBeforeSaving')
  release()
  await expect(page.getByText('Order 1 is with the kitchen')).toBeInViewport()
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
    code: 'no_table',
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

test('wrong day: the free times are always those of the day and party in the form', async ({
  page,
  link,
  demo,
}) => {
  await page.clock.install()
  await page.goto('/book')
  await typeBooking(page, { time: '12:00' })
  const times = page.getByRole('list', { name: 'Free times' }).getByRole('button')
  await expect(times).toHaveCount(22)

  const date = addDays(nextWeek, 1)
  link.every(/GET/, 'stallRequest')
  await page.getByLabel('Date').fill(date)
  await expect(page.getByText('Looking for free tables')).toBeVisible()
  await expect(times).toHaveCount(0)
  await link.timeOut()
  await expect(page.getByRole('alert')).toContainText('could not be loaded')

  link.mend()
  await page.clock.fastForward(5000)
  await tap(page, '19:30')
  await tap(page, 'Book table')
  await expect.poll(() => savedBookings(demo)).toEqual([{ ...booking, date }])
})

test('wrong dish: a double tap on "−" takes out the last soup and nothing else', async ({
  page,
  demo,
}) => {
  await page.goto('/')
  await typeOrder(page, ['French onion soup', 'Ratatouille'])
  const less = page.getByRole('button', { name: 'One less French onion soup' })
  await less.scrollIntoViewIfNeeded()
  const { x, y } = await less.boundingBox()
  for (let taps = 0; taps < 2; taps++) await page.touchscreen.tap(x + 15, y + 15)
  await tap(page, 'Place order')
  await expect(basket(page)).toContainText('Order 1')
  expect(await demo.db.all('SELECT total_cents, name, pickup FROM bistro_orders')).toEqual([
    { total_cents: 15_00, ...collection },
  ])
})

test('the basket is within reach from the middle of the menu', async ({ page }) => {
  await page.goto('/')
  await tap(page, 'Add Mushroom risotto')
  const bar = page.getByRole('link', { name: 'View basket · 1' })
  await expect(bar).toBeInViewport({ ratio: 1 })
  await bar.tap()
  await expect(page.getByLabel('Total')).toBeInViewport()
})

test('everyday words find dishes, for guest and agent', async ({ page, agent }) => {
  await page.goto('/')
  await page.getByLabel('Search').fill('veggie')
  await expect(dishes(page)).toHaveCount(9)
  await agent.waitFor('search_products')
  const { rows } = await agent.call('search_products', { filters: { query: 'steak and fries' } })
  expect(rows).toMatchObject([{ id: 'steak-frites' }])
  await expect(dishes(page)).toHaveText(['Steak frites'])
})

test('an agent can empty the basket, and cannot order an empty one', async ({
  page,
  agent,
  demo,
}) => {
  await page.goto('/basket')
  await agent.waitFor('prepare_order')
  await agent.call('prepare_order', { items: [{ productId: 'hake' }], ...collection })
  const { draftId, draft } = await agent.call('prepare_order', { items: [] })
  expect(draft.items).toEqual([])
  await expect(page.getByRole('link', { name: 'Basket · 0' })).toBeVisible()
  expect(await agent.call('place_order', { draftId })).toMatchObject({ code: 'invalid_input' })
  expect(await savedOrders(demo)).toEqual([])
})

test('what an agent changed is marked, and Undo leaves what the guest chose', async ({
  page,
  agent,
  demo,
}) => {
  const marked = () => page.locator('.changed')
  await page.goto('/')
  await typeOrder(page)
  await agent.call('prepare_order', {})
  await agent.call('prepare_order', { items: [{ productId: 'Duck confit' }], note: 'Crisp' })
  await expect(basket(page)).toContainText(/Duck confit.*Your agent changed: dishes, note\./)
  await expect(marked()).toHaveCount(2)
  await page.getByLabel('Note for the kitchen').fill('No basil')
  await expect(marked()).toHaveCount(1)
  await tap(page, 'Undo')
  await tap(page, 'Place order')
  await expect.poll(() => savedOrders(demo)).toEqual([{ total_cents: 15_00, note: 'No basil' }])

  await agent.call('open_page', { path: '/book' })
  await typeBooking(page)
  const changed = { ...booking, time: '12:00' }
  expect(await agent.call('book_table', changed)).toMatchObject({ code: 'conflict' })
  await agent.call('book_table', changed)
  await expect(marked()).toHaveValue('12:00')
  await tap(page, 'Undo')
  await expect(marked()).toHaveCount(0)
  await tap(page, 'Book table')
  await expect.poll(() => savedBookings(demo)).toEqual([booking])
})

test('a list that stops at 20 says so', async ({ page, agent, demo }) => {
  await save(page, '/session', {})
  for (let count = 0; count < 21; count++) {
    await save(page, '/orders', {
      items: [{ productId: 'coffee' }],
      ...collection,
      totalCents: 3_20,
    })
  }
  await page.goto('/visits')
  await expect(page.getByText('Only the latest 20 orders')).toBeVisible()
  await agent.waitFor('list_visits')
  expect((await agent.call('list_visits')).note).toContain('latest 20')
  expect(await savedOrders(demo)).toHaveLength(21)
})

test('the focus goes to the heading of a new page', async ({ page }) => {
  await page.goto('/')
  await tap(page, 'Add Ratatouille')
  for (const name of ['Book a table', 'Your visits', 'Book a table', 'Menu']) {
    await goTo(page, name)
    await expect(page.getByRole('heading', { name, exact: true })).toBeFocused()
  }
  await page.getByLabel('Search').fill('soup')
  await tap(page, 'Show everything')
  await expect(page.getByRole('heading', { name: 'Menu' })).toBeFocused()
})
