// The inspector ships with the demo, so it must leave the bistro usable.
import { expect } from '@playwright/test'
import {
  basket,
  booking,
  button,
  goTo,
  savedBookings,
  savedOrders,
  tap,
  typeBooking,
} from './person.js'
import { test } from './phoneTest.js'

const launcher = (page) => page.getByRole('button', { name: 'Toolmount' })

/** The bistro's controls that lie under the inspector's button. */
async function coveredControls(page) {
  const cover = await launcher(page).boundingBox()
  return page.locator('#app :is(a, button, input, select, textarea)').evaluateAll(
    (controls, { x, y, width, height }) =>
      controls
        .filter((control) => {
          const { left, right, top, bottom } = control.getBoundingClientRect()
          return left < x + width && right > x && top < y + height && bottom > y
        })
        .map((control) => control.outerHTML),
    cover,
  )
}

test('on a phone its button keeps off the controls', async ({ page, demo }) => {
  async function tapAtFootOfScreen(name) {
    await button(page, name).evaluate((element) => element.scrollIntoView({ block: 'end' }))
    await expect.poll(() => coveredControls(page)).toEqual([])
    await tap(page, name)
  }
  await page.goto('/')
  await tapAtFootOfScreen('Add Ratatouille')
  await tapAtFootOfScreen('Place order')
  await expect.poll(() => savedOrders(demo)).toHaveLength(1)

  await goTo(page, 'Book a table')
  await typeBooking(page)
  await tapAtFootOfScreen('Book table')
  await expect.poll(() => savedBookings(demo)).toEqual([booking])
})

test.describe('at 1,024 px', () => {
  test.use({ viewport: { width: 1024, height: 768 } })

  test('the open panel leaves the menu its width, and the basket in reach', async ({
    page,
    demo,
  }) => {
    await page.goto('/')
    await tap(page, 'Add Ratatouille')
    const menuWidth = async () => (await page.getByRole('main').boundingBox()).width
    const widthBefore = await menuWidth()
    await launcher(page).tap()
    await expect(page.getByRole('tabpanel')).toBeVisible()
    expect(await menuWidth()).toBe(widthBefore)

    const side = await page.getByRole('complementary', { name: 'Basket and agent' }).boundingBox()
    expect(side.y + side.height).toBeLessThanOrEqual(768 / 2)
    await tap(page, 'Place order')
    await expect(basket(page)).toContainText('Order 1 is with the kitchen')
    expect(await savedOrders(demo)).toHaveLength(1)
  })
})
