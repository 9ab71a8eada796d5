import { addDays, today } from '@toolmount/api/bistro'
import type { Page } from '@playwright/test'

export const nextWeek = addDays(today(), 7)

export const booking = {
  date: nextWeek,
  time: '19:30',
  guests: 4,
  name: 'Zoë O’Neill',
  email: 'zoe@example.com',
}

/** Tomorrow, so that it is on offer whenever a test runs. */
export const collection = { name: 'Ada', pickup: `${addDays(today(), 1)} 19:30` }

export const basket = (page: Page) => page.getByRole('region', { name: 'Your basket' })
export const bookingForm = (page: Page) => page.getByRole('form', { name: 'Your booking' })
export const dishes = (page: Page) => page.getByRole('main').getByRole('heading', { level: 3 })

export const button = (page: Page, name: string) =>
  page.locator('#app').getByRole('button', { name, exact: true })

export const press = (page: Page, name: string) => button(page, name).click()
export const tap = (page: Page, name: string) => button(page, name).tap()

export const goTo = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name }).click()

export const savedOrders = (demo) => demo.db.all('SELECT total_cents, note FROM bistro_orders')

export const savedBookings = (demo) =>
  demo.db.all(
    'SELECT date, time, guests, name, email FROM bistro_bookings WHERE cancelled_at IS NULL',
  )

/** The server gets the next request to `path`, and its reply never reaches the page. */
export const loseNextReply = (page: Page, path: string) =>
  page.route(`**/api/bistro${path}`, (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  })

export const openBasket = (page: Page) => page.getByRole('link', { name: /^Basket/ }).click()

export async function typeCollection(page: Page) {
  await page.getByLabel('Name for the order').fill(collection.name)
  await page.getByLabel('Collect at').selectOption(collection.pickup)
}

/** From the menu to a basket that is ready to send. */
export async function typeOrder(page: Page, names = ['Ratatouille']) {
  for (const name of names) await press(page, `Add ${name}`)
  await openBasket(page)
  await typeCollection(page)
}

export async function typeBooking(page: Page, changes = {}) {
  const { date, time, guests, name, email } = { ...booking, ...changes }
  await page.getByLabel('Date').fill(date)
  await bookingForm(page).getByRole('combobox').selectOption(time)
  await page.getByLabel('Guests').fill(String(guests))
  await page.getByLabel('Name').fill(name)
  await page.getByLabel('Email').fill(email)
}
