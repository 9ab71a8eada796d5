import { expect } from '@playwright/test'
import { launchOptions } from '../../../scripts/browser.js'
import { answerConfirmation } from '../../../tests/e2e/answerConfirmation.js'
import { demoTest } from '../../../tests/e2e/demoTest.js'
import { expectAccessible } from '../../../tests/e2e/expectAccessible.js'
import {
  basket,
  booking,
  bookingForm,
  button,
  collection,
  dishes,
  goTo,
  loseNextReply,
  nextWeek,
  openBasket,
  press,
  savedBookings,
  savedOrders,
  typeCollection,
  typeOrder,
} from './person.js'

const test = demoTest('bistro')
test.use({ launchOptions: launchOptions({ webmcp: false }) })

async function fillBooking(page) {
  await page.getByLabel('Date').fill(nextWeek)
  await page.getByLabel('Guests').fill('4')
  await press(page, '19:30')
  await page.getByLabel('Name').fill(booking.name)
  await page.getByLabel('Email').fill(booking.email)
}

for (const [device, options] of Object.entries({
  'a desktop': { colorScheme: 'light' },
  'a phone, in the dark': { colorScheme: 'dark', viewport: { width: 320, height: 640 } },
})) {
  test.describe(device, () => {
    test.use(options)

    test('every flow works by clicks alone, on pages that pass axe', async ({ page, demo }) => {
      const logged = []
      page.on('console', (message) => logged.push(message.text()))
      page.on('pageerror', (error) => logged.push(error.message))
      async function checkPage() {
        await expectAccessible(page)
        expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0)
      }
      await page.goto('/')
      expect(await page.evaluate(() => 'modelContext' in document)).toBe(false)

      await page.getByLabel('Category').selectOption('desserts')
      await page.getByLabel('Up to €').fill('7')
      await expect(dishes(page)).toHaveText(['Chocolate mousse'])
      await page.getByLabel('Up to €').clear()
      await expect(dishes(page)).toHaveCount(3)
      await press(page, 'Show everything')
      await press(page, 'Add Steak frites')
      await press(page, 'Add Filter coffee')
      await press(page, 'Add Filter coffee')
      await checkPage()
      await openBasket(page)
      await press(page, 'One less Steak frites')
      await typeCollection(page)
      const note = `<b>${'hot'.repeat(40)}</b>`
      await page.getByLabel('Note for the kitchen').fill(note)
      await checkPage()
      await basket(page).getByRole('button', { name: 'Place order' }).click()
      await expect(basket(page)).toContainText('Order 1 is with the kitchen')
      expect(await savedOrders(demo)).toEqual([{ total_cents: 6_40, note }])

      await goTo(page, 'Book a table')
      await fillBooking(page)
      await checkPage()
      await press(page, 'Book table')
      await expect(bookingForm(page)).toContainText('Booked.')
      expect(await savedBookings(demo)).toEqual([booking])

      await goTo(page, 'Your visits')
      await expect(page.getByRole('article')).toContainText([booking.name, note])
      await page.getByText('Cancel this booking').click()
      await page.getByText('For your agent').click()
      await checkPage()

      await page.goto('/nowhere')
      await expect(page).toHaveTitle(/Page not found/)
      await checkPage()
      expect(logged).toEqual([])
    })
  })
}

test('a guest orders, books and cancels by keyboard alone', async ({ page, demo }) => {
  async function tabTo(control, key = 'Enter') {
    await expect(control).toBeVisible()
    const hasFocus = () => control.evaluate((element) => element === document.activeElement)
    for (let presses = 0; !(await hasFocus()); presses++) {
      expect(presses).toBeLessThan(80)
      await page.keyboard.press('Tab')
    }
    await expect(control).toBeInViewport()
    if (key) await page.keyboard.press(key)
  }
  async function typeIn(label, text) {
    await tabTo(page.getByLabel(label), null)
    await page.keyboard.type(text)
  }
  const link = (name) => page.getByRole('banner').getByRole('link', { name })
  await page.goto('/book')
  await page.getByLabel('Date').fill(nextWeek)
  await typeIn('Guests', '4')
  await tabTo(button(page, '19:30'), 'Space')
  await typeIn('Name', booking.name)
  await typeIn('Email', `${booking.email}\n`)
  await expect.poll(() => savedBookings(demo)).toEqual([booking])

  await tabTo(link('Menu'))
  await tabTo(button(page, 'Add Ratatouille'))
  await typeIn('Name for the order', 'Ada')
  await tabTo(page.getByLabel('Collect at'), 'End')
  await tabTo(button(page, 'Place order'))
  await expect.poll(() => savedOrders(demo)).toHaveLength(1)
  await expect(basket(page).getByRole('heading')).toBeFocused()

  await tabTo(link('Your visits'))
  await tabTo(page.getByText('Cancel this booking'))
  await tabTo(button(page, 'Give up the table'))
  await expect(page.getByText('Cancelled: Table for 4')).toBeInViewport()
  await expect(page.getByRole('heading', { name: 'Bookings' })).toBeFocused()
  expect(await savedBookings(demo)).toEqual([])
})

test('a lost reply, a reload and a double click still make one order', async ({ page, demo }) => {
  await page.goto('/')
  await typeOrder(page)
  await page.route('**/commits/*', (route) => route.abort())
  await loseNextReply(page, '/orders')
  await press(page, 'Place order')
  await expect(page.getByText('again unchanged is safe')).toBeVisible()

  await page.reload()
  await basket(page).getByRole('button', { name: 'Place order' }).dblclick()
  await expect(basket(page)).toContainText('Order 1 is with the kitchen')
  expect(await savedOrders(demo)).toHaveLength(1)

  await page.reload()
  await expect(basket(page)).toContainText('Nothing yet')
})

test('a lost reply keeps the booking form, and a retry books once', async ({ page, demo }) => {
  await page.goto('/book')
  await fillBooking(page)
  await page.route('**/commits/*', (route) => route.abort())
  await loseNextReply(page, '/bookings')
  await press(page, 'Book table')
  await expect(page.getByText('again unchanged is safe')).toBeVisible()

  await demo.restartApi()
  await button(page, 'Book table').dblclick()
  await expect(bookingForm(page)).toContainText('Booked.')
  expect(await savedBookings(demo)).toEqual([booking])
})

test('a menu or a page that fails to load can be tried again', async ({ page }) => {
  // Otherwise the page may try again by itself before the person does.
  await page.clock.pauseAt(Date.now() + 60_000)
  await page.route('**/products', (route) => route.abort(), { times: 1 })
  await page.route('**/BookingPage*.js', (route) => route.abort())
  await page.goto('/')
  await press(page, 'Try again')
  await expect(dishes(page)).toHaveCount(18)

  await goTo(page, 'Book a table')
  await expect(page.getByRole('alert')).toContainText('could not be loaded')
  await page.unrouteAll()
  await press(page, 'Try again')
  await expect(bookingForm(page)).toBeVisible()
})

test('a visitor with no agent can play one in the inspector', async ({ page, demo }) => {
  await page.goto('/')
  await press(page, 'Add Ratatouille')
  const inspector = page.locator('toolmount-devtools')
  for (const name of ['Toolmount', /^prepare_order/])
    await inspector.getByRole('button', { name }).click()
  await inspector.getByRole('button', { name: 'Add to items' }).click()
  await inspector.getByRole('textbox', { name: 'productId' }).fill('hake')
  for (const [name, value] of Object.entries(collection))
    await inspector.getByRole('textbox', { name: new RegExp(`^${name}`) }).fill(value)
  const call = () => inspector.getByRole('button', { name: 'Call', exact: true }).click()
  await call()
  await expect(inspector.getByRole('group', { name: 'Result' })).toContainText('conflict')
  await call()
  await inspector.getByRole('button', { name: 'Next: place_order' }).click()
  await call()
  await answerConfirmation(page, 'Place order')
  await expect(inspector.getByRole('group', { name: 'Result' })).toContainText('orderId')
  expect(await savedOrders(demo)).toEqual([{ total_cents: 21_00, note: '' }])
})
