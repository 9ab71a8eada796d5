import { expect } from '@playwright/test'
import {
  booking,
  collection,
  savedBookings,
  savedOrders,
} from '../../../apps/bistro/test/person.js'
import { eachWayIn, test } from './firefoxTest.js'
import { dialogButton, readDialog, retype } from './person.js'

test.use({ site: 'bistro' })

eachWayIn(() => {
  test('it drafts an order, the person approves, and one row is saved', async ({
    tab,
    agent,
    demo,
  }) => {
    await agent.waitFor('prepare_order')
    const items = [{ productId: 'risotto', quantity: 2 }]
    const { draftId } = await agent.call('prepare_order', { items, ...collection })
    await retype(tab, 'Note for the kitchen', 'No thyme')
    const placing = agent.call('place_order', { draftId })
    expect(await readDialog(tab)).toMatch(/2 × Mushroom risotto.*No thyme.*€34\.00/)
    await (await dialogButton(tab, 'confirm')).click()

    expect(await placing).toEqual({ orderId: 1, total: '€34.00' })
    expect(await savedOrders(demo)).toEqual([{ total_cents: 34_00, note: 'No thyme' }])
  })

  test('it fills in a form, and the person edits and submits', async ({ tab, agent, demo }) => {
    await agent.waitFor('open_page')
    await agent.call('open_page', { path: '/book' })
    expect(await agent.call('book_table', booking)).toMatchObject({ status: 'awaiting_person' })
    await retype(tab, 'Guests', '3')
    await tab.keyboard.press('Enter')
    await expect.poll(() => savedBookings(demo)).toEqual([{ ...booking, guests: 3 }])
  })
})
