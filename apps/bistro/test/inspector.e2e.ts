// The inspector ships with the demo, so it must leave the bistro usable.
import { expect } from '@playwright/test'
import {
  basket,
  booking,
  button,
  collection,
  goTo,
  openBasket,
  savedBookings,
  savedOrders,
  tap,
  typeBooking,
  typeCollection,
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
  await openBasket(page)
  await typeCollection(page)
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

    await button(page, 'Add Ratatouille').scrollIntoViewIfNeeded()
    const side = await page.getByRole('complementary', { name: 'Beside the page' }).boundingBox()
    expect(side.y + side.height).toBeLessThanOrEqual(768 / 2)
    await typeCollection(page)
    await tap(page, 'Place order')
    await expect(basket(page)).toContainText('Order 1 is with the kitchen')
    expect(await savedOrders(demo)).toHaveLength(1)
  })
})

test.describe('on a desktop', () => {
  test.use({ viewport: { width: 1440, height: 900 } })
  const inspector = (page) => page.locator('toolmount-devtools')
  const row = (page, name) => inspector(page).getByRole('button', { name })

  test('it gives one reason why a commit is not listed', async ({ page, link }) => {
    const release = link.hold(/products/)
    await page.goto('/')
    await launcher(page).tap()
    await expect(row(page, /^place_order/).locator('.summary')).toHaveText(
      'Its "enabled" option is false.',
    )
    release()
    // No draft has been prepared, which is no reason.
    await expect(inspector(page).getByRole('list', { name: 'Commit' })).toContainText('place_order')
  })

  test('a call under approval can be cancelled, and the count is that of the rows', async ({
    page,
    agent,
    demo,
  }) => {
    await page.goto('/')
    await launcher(page).tap()
    await inspector(page).getByRole('tab', { name: 'Calls' }).tap()
    await agent.waitFor('prepare_order')
    const { draftId } = await agent.call('prepare_order', {
      items: [{ productId: 'hake' }],
      ...collection,
    })
    const placing = agent.call('place_order', { draftId })
    await page.getByRole('button', { name: 'Cancel the call to place_order' }).tap()
    expect(await placing).toMatchObject({ code: 'cancelled' })
    expect(await savedOrders(demo)).toEqual([])

    await tap(page, 'Place order')
    await expect(
      inspector(page).getByRole('list', { name: 'Timeline' }).getByRole('button'),
    ).toHaveText([/by the person/, /cancelled/, /prepare_order/])
    await expect(inspector(page).getByRole('definition').first()).toHaveText('3')
    expect(await savedOrders(demo)).toHaveLength(1)
  })
})
