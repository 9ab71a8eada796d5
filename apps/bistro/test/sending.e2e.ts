// Orders and bookings on a poor connection: each is saved once, and the page says what is true.
import { expect } from '@playwright/test'
import { answerConfirmation } from '../../../tests/e2e/answerConfirmation.js'
import { expectAccessible } from '../../../tests/e2e/expectAccessible.js'
import { poorLink } from '../../../tests/e2e/poorLink.js'
import {
  basket,
  booking,
  bookingForm,
  button,
  collection,
  goTo,
  openBasket,
  savedBookings,
  savedOrders,
  tap,
  typeBooking,
  typeOrder,
} from './person.js'
import { postBooking, postOrder, test } from './phoneTest.js'

const sessions = (demo) => demo.db.all('SELECT subject FROM sessions')

const kinds = [
  {
    noun: 'order',
    path: '/',
    post: postOrder,
    send: 'Place order',
    done: 'is with the kitchen',
    saved: savedOrders,
    fill: async (page) => {
      await goTo(page, 'Menu')
      await typeOrder(page)
    },
    edit: (page) => page.getByLabel('Note for the kitchen').fill('No basil'),
  },
  {
    noun: 'booking',
    path: '/book',
    post: postBooking,
    send: 'Book table',
    done: 'Booked.',
    saved: savedBookings,
    fill: typeBooking,
    edit: (page) => page.getByLabel('Anything we should know').fill('A high chair'),
  },
]

for (const { noun, path, post, send, done, saved, fill, edit } of kinds) {
  test.describe(noun, () => {
    const inDoubt = `Your earlier ${noun} got no answer`
    const wentThrough = `Your earlier ${noun} did go through`

    test.beforeEach(async ({ page }) => {
      await page.clock.install()
      await page.goto(path)
      await fill(page)
    })

    test('twice: more taps on a first visit make one session and one row', async ({
      page,
      link,
      demo,
    }) => {
      const release = link.hold(/POST .*session/)
      await tap(page, send)
      await button(page, 'Sending…').tap({ force: true })
      await page.keyboard.press('Enter')
      release()
      await expect(page.getByText(done)).toBeInViewport({ ratio: 1 })
      await link.idle()
      expect(await saved(demo)).toHaveLength(1)
      expect(await sessions(demo)).toHaveLength(1)
      await expect(page.locator('#app :focus')).toHaveCount(1)
    })

    test('twice: after a lost reply, an edit and a reload, a second one takes a yes', async ({
      page,
      link,
      demo,
    }) => {
      link.next(post, 'loseReply')
      link.every(/commits/, 'loseRequest')
      await tap(page, send)
      await expect(page.getByText(inDoubt)).toBeInViewport()
      await edit(page)
      await expect(page.getByText(inDoubt)).toBeVisible()
      await page.reload()
      await expect(page.getByText(inDoubt)).toBeVisible()

      link.mend()
      await tap(page, send)
      await expect(page.getByRole('alert')).toContainText(`the earlier ${noun} went through`)
      await expect(page.getByText(wentThrough)).toBeInViewport()
      await expectAccessible(page)
      expect(await saved(demo)).toHaveLength(1)

      await tap(page, 'Got it')
      await expect(page.locator('#app h1:focus')).toHaveCount(1)
      await fill(page)
      await tap(page, send)
      await expect(page.getByText(done)).toBeVisible()
      expect(await saved(demo)).toHaveLength(2)
    })

    test('twice: "Got it" ends no doubt, so a changed word sends no second one', async ({
      page,
      link,
      demo,
    }) => {
      link.next(post, 'loseReply')
      link.every(/commits/, 'loseRequest')
      await tap(page, send)
      await tap(page, 'Got it')
      await expect(page.getByText(inDoubt)).toBeHidden()
      await edit(page)
      await tap(page, send)
      await expect(page.getByRole('alert')).toContainText('cannot be reached')

      link.mend()
      await tap(page, send)
      await expect(page.getByText(wentThrough)).toBeInViewport()
      await link.idle()
      expect(await saved(demo)).toHaveLength(1)
    })

    test('false success: once a lost one is known of, the very same again is a new one', async ({
      page,
      link,
      demo,
    }) => {
      link.next(post, 'stallReply')
      await tap(page, send)
      await expect.poll(() => saved(demo)).toHaveLength(1)
      await page.reload()
      await expect(page.getByText(wentThrough)).toBeVisible()
      await tap(page, 'Got it')

      await fill(page)
      await tap(page, send)
      await expect(page.getByText(done)).toBeVisible()
      await expect(page.getByText('sent earlier')).toBeHidden()
      const [first, second] = await saved(demo)
      expect(second).toEqual(first)
    })

    test('false failure: a 500 gives one warning, which an offline retry leaves until the server settles it', async ({
      page,
      link,
      demo,
    }) => {
      link.next(post, 'failAfterSaving')
      link.every(/GET/, 'loseRequest')
      await tap(page, send)
      await expect(page.getByText(inDoubt)).toBeInViewport({ ratio: 1 })
      await expect(page.locator('.notice')).toHaveText([/again unchanged is safe/])
      await link.setOffline(true)
      await tap(page, send)
      await expect(page.getByRole('alert')).toContainText('cannot be reached')
      await expect(page.getByText(inDoubt)).toBeVisible()

      link.mend()
      await link.setOffline(false)
      await expect(page.getByText(wentThrough)).toBeVisible()
      await expect(page.getByRole('alert')).toBeHidden()
      expect(await saved(demo)).toHaveLength(1)
    })

    test('stuck: when every request has stalled, it times out and can be sent again', async ({
      page,
      link,
      demo,
    }) => {
      // The wait is faked, so the browser would take two taps for one double tap.
      const press = () => button(page, send).click()
      for (const stalled of [/POST .*session/, post]) {
        const before = link.count(stalled)
        link.every(/GET/, 'stallRequest')
        link.every(stalled, 'stallRequest')
        await press()
        await expect.poll(() => link.count(stalled)).toBe(before + 1)
        await link.timeOut()
        await expect(page.locator('.notice')).toBeInViewport()
        link.mend()
      }
      expect(await saved(demo)).toEqual([])
      await press()
      await expect(page.getByText(done)).toBeVisible()
      await expect(page.getByText(inDoubt)).toBeHidden()
      expect(await saved(demo)).toHaveLength(1)
    })
  })
}

test('false success: a declined second order says "Not sent", and the old notice is gone', async ({
  page,
  agent,
  demo,
}) => {
  await page.goto('/basket')
  await agent.waitFor('prepare_order')
  for (const answer of ['Place order', 'Cancel']) {
    const { draftId } = await agent.call('prepare_order', {
      items: [{ productId: 'hake' }],
      ...collection,
    })
    await Promise.all([agent.call('place_order', { draftId }), answerConfirmation(page, answer)])
  }
  await expect(basket(page).getByRole('alert')).toContainText('Not sent')
  await expect(basket(page)).not.toContainText('with the kitchen')
  await tap(page, 'One more Pan-fried hake')
  await expect(basket(page).getByRole('alert')).toBeHidden()
  expect(await savedOrders(demo)).toHaveLength(1)
})

test('twice: a second tap that comes after the answer leaves "Booked." alone', async ({
  page,
  demo,
}) => {
  await page.goto('/book')
  await typeBooking(page)
  await tap(page, 'Book table')
  await expect(page.getByText('Booked.')).toBeInViewport()
  await button(page, 'Book table').tap({ force: true })
  // The browser's "Please fill out this field" would take the focus to the date, and scroll there.
  await expect(button(page, 'Book table')).toBeFocused()
  expect(await savedBookings(demo)).toHaveLength(1)

  await typeBooking(page, { time: '12:00' })
  await tap(page, 'Book table')
  await expect.poll(() => savedBookings(demo)).toHaveLength(2)
})

test('twice: after a lost reply, + and then − leave the same order, with no false alarm', async ({
  page,
  agent,
  link,
  demo,
}) => {
  await page.goto('/basket')
  await agent.waitFor('prepare_order')
  await agent.call('prepare_order', {
    items: [{ productId: 'hake' }, { productId: 'coffee' }],
    ...collection,
  })
  link.next(postOrder, 'loseReply')
  link.every(/commits/, 'loseRequest')
  await tap(page, 'Place order')
  await expect(page.getByText('got no answer')).toBeVisible()

  for (const step of ['more', 'less', 'less', 'more']) await tap(page, `One ${step} Pan-fried hake`)
  await expect(basket(page)).not.toContainText('differs')
  await tap(page, 'Place order')
  await expect(basket(page)).toContainText(/Order 1 is with the kitchen.*sent earlier/)
  expect(await savedOrders(demo)).toEqual([{ total_cents: 24_20, note: '' }])
})

test('lost order: after a reload the news is in sight, and its dishes have left the basket', async ({
  page,
  link,
  demo,
}) => {
  await page.goto('/')
  await typeOrder(page)
  link.next(postOrder, 'loseReply')
  link.every(/commits/, 'loseRequest')
  await tap(page, 'Place order')
  await expect(page.getByText('got no answer')).toBeInViewport({ ratio: 1 })
  await goTo(page, 'Menu')
  await tap(page, 'Add Filter coffee')
  await expect(page.getByText('got no answer')).toBeInViewport({ ratio: 1 })

  link.mend()
  await page.reload()
  await expect(page.getByText('did go through: 1 × Ratatouille')).toBeInViewport({ ratio: 1 })
  await openBasket(page)
  await expect(basket(page).getByRole('listitem')).toHaveText([/Filter coffee/])
  expect(await savedOrders(demo)).toEqual([{ total_cents: 15_00, note: '' }])
})

test('twice: an agent is told of a lost order after a reload, and cannot add to it', async ({
  page,
  agent,
  link,
  demo,
}) => {
  async function order(productId, dialogText) {
    await agent.waitFor('prepare_order')
    await agent.call('prepare_order', {})
    const { draftId } = await agent.call('prepare_order', { items: [{ productId }], ...collection })
    const placing = agent.call('place_order', { draftId })
    await expect(page.getByRole('dialog')).toContainText(dialogText)
    await answerConfirmation(page, 'Place order')
    return placing
  }
  await page.goto('/')
  link.next(postOrder, 'loseReply')
  expect(await order('hake', 'hake')).toMatchObject({ code: 'outcome_unknown' })
  await page.reload()
  await expect(page.getByText('did go through')).toBeVisible()
  await agent.waitFor('get_page_context')
  expect((await agent.call('get_page_context')).basket.value.warnings).toHaveLength(1)
  expect(await order('coffee', 'coffee')).toMatchObject({ code: 'earlier_one_saved' })
  expect(await order('hake', 'An earlier attempt')).toMatchObject({
    code: 'earlier_one_saved',
    error: expect.stringContaining('1 × Pan-fried hake'),
  })
  expect(await savedOrders(demo)).toHaveLength(1)
})

test('wrong person: two tabs on a first visit are one guest', async ({
  page,
  context,
  link,
  demo,
}) => {
  await page.goto('/book')
  await typeBooking(page)
  const release = link.hold(/POST .*session/)
  await tap(page, 'Book table')

  const other = await context.newPage()
  await poorLink(other)
  await other.goto('/')
  await typeOrder(other)
  await tap(other, 'Place order')
  await expect(button(other, 'Sending…')).toBeVisible()
  await expect
    .poll(() => other.evaluate(async () => (await navigator.locks.query()).pending))
    .toHaveLength(1)
  release()
  await expect(page.getByText('Booked.')).toBeVisible()
  await goTo(other, 'Your visits')
  await expect(other.getByRole('article')).toHaveCount(2)
  expect(await sessions(demo)).toHaveLength(1)
})

test('lost text: what is typed during a booking stays, and books nothing by itself', async ({
  page,
  link,
  demo,
}) => {
  await page.goto('/book')
  await typeBooking(page)
  const release = link.hold(postBooking)
  await tap(page, 'Book table')
  const note = page.getByLabel('Anything we should know')
  await note.fill('A high chair')
  await page.getByLabel('Name').press('Enter')
  await note.focus()
  release()
  await expect(bookingForm(page)).toContainText('is not part of it')
  await page.keyboard.type(', please')
  await expect(note).toHaveValue('A high chair, please')
  await button(page, 'Book table').tap({ force: true })
  await expect(bookingForm(page)).toContainText('Booked.')
  expect(link.count(postBooking)).toBe(1)
  expect(await demo.db.all('SELECT note FROM bistro_bookings')).toEqual([{ note: '' }])
})

test('false stop and stale figure: Your visits follows a slow booking to its end', async ({
  page,
  agent,
  link,
  demo,
}) => {
  await page.goto('/book')
  await typeBooking(page)
  const release = link.hold(postBooking)
  await tap(page, 'Book table')
  await goTo(page, 'Your visits')
  const banner = page.getByRole('group', { name: 'News of your booking' })
  await expect(banner).toContainText('still being sent')
  await expect(page.getByText('Updating…')).toBeVisible()
  await agent.waitFor('list_visits')
  const listing = agent.call('list_visits')
  await expect.poll(() => link.count(/GET .*bookings/)).toBe(2)
  release()

  expect((await listing).bookings).toMatchObject([booking])
  await expect(banner).toContainText('Booked.')
  await expect(page.getByRole('article')).toContainText(booking.name)
  expect(await savedBookings(demo)).toEqual([booking])
  await expectAccessible(page)
  await goTo(page, 'Menu')
  await expect(banner).toHaveText('')
})

test('false stop: a basket that is being sent cannot be emptied or replaced', async ({
  page,
  agent,
  link,
  demo,
}) => {
  await page.goto('/')
  await typeOrder(page)
  const release = link.hold(postOrder)
  await tap(page, 'Place order')
  await button(page, 'One less Ratatouille').tap({ force: true })
  expect(await agent.call('prepare_order', { note: 'Late' })).toMatchObject({ code: 'forbidden' })
  await expect(basket(page)).toContainText(/Ratatouille.*cannot be changed now/)
  await goTo(page, 'Your visits')
  await expect(page.getByText('Updating…')).toBeVisible()
  await expect(page.getByText('Your order is still being sent')).toBeInViewport()
  release()
  await expect(page.getByText('Order 1 is with the kitchen')).toBeInViewport()
  expect(await savedOrders(demo)).toEqual([{ total_cents: 15_00, note: '' }])

  // The same dish again is the person's new basket.
  await goTo(page, 'Menu')
  await tap(page, 'Add Ratatouille')
  expect(await agent.call('prepare_order', { items: [{ productId: 'hake' }] })).toMatchObject({
    code: 'conflict',
  })
})

test('false success: a lost booking that the guest cancels can be booked again', async ({
  page,
  link,
  demo,
}) => {
  await page.goto('/book')
  await typeBooking(page)
  link.next(postBooking, 'loseReply')
  await tap(page, 'Book table')
  await expect(page.getByText('got no answer')).toBeVisible()
  await goTo(page, 'Your visits')
  await page.getByText('Cancel this booking').tap()
  link.next(/cancellation/, 'loseReply')
  await tap(page, 'Give up the table')
  await expect(page.getByText('Cancelled: Table for 4')).toBeInViewport()
  await expect(page.getByRole('alert')).toBeHidden()
  expect(await savedBookings(demo)).toEqual([])

  await tap(page, 'Got it')
  await goTo(page, 'Book a table')
  await typeBooking(page)
  await tap(page, 'Book table')
  await expect(bookingForm(page)).toContainText('Booked.')
  expect(await savedBookings(demo)).toEqual([booking])
})

test('an agent cancels a booking only with the guest’s yes, and a failure leaves it standing', async ({
  page,
  agent,
  link,
  demo,
}) => {
  async function cancel(answer) {
    const cancelling = agent.call('cancel_booking', { bookingId: 1 })
    await expect(page.getByRole('dialog')).toContainText(/Table for 4.*19:30.*Zoë/)
    await answerConfirmation(page, answer)
    return cancelling
  }
  await page.goto('/book')
  await typeBooking(page)
  await tap(page, 'Book table')
  await expect(bookingForm(page)).toContainText('Booked.')
  await agent.call('open_page', { path: '/visits' })
  expect(await agent.call('cancel_booking', { bookingId: 2 })).toMatchObject({ code: 'not_found' })
  expect(await cancel('Cancel')).toMatchObject({ code: 'declined' })
  link.next(/cancellation/, 'loseRequest')
  expect(await cancel('Give up the table')).toMatchObject({ code: 'outcome_unknown' })
  await expect(page.getByRole('article').getByRole('alert')).toContainText('may or may not')
  expect(await savedBookings(demo)).toEqual([booking])

  expect(await cancel('Give up the table')).toEqual({ cancelled: 1 })
  await expect(page.getByText('None coming up')).toBeVisible()
  expect(await savedBookings(demo)).toEqual([])
})

test.describe('twice: a double tap', () => {
  const cancelButtons = (page) => page.getByText('Cancel this booking')
  const postCancellation = /POST .*cancellation/

  test.beforeEach(async ({ page, demo }) => {
    await page.goto('/book')
    for (const time of ['12:00', '19:30']) {
      await typeBooking(page, { time })
      await tap(page, 'Book table')
      await expect(bookingForm(page)).toContainText(`at ${time}, in the name`)
    }
    expect(await savedBookings(demo)).toHaveLength(2)
    await goTo(page, 'Your visits')
  })

  test('on "Cancel this booking" asks, and cancels nothing', async ({ page, link, demo }) => {
    await cancelButtons(page).first().dblclick()
    await expect(button(page, 'Give up the table')).toBeInViewport()
    await expectAccessible(page)
    // If the first question closed now, the second one's button would move up under the finger.
    await cancelButtons(page).last().dblclick({ delay: 50 })
    await expect(button(page, 'Give up the table')).toHaveCount(2)
    await button(page, 'Keep it').last().tap()
    await tap(page, 'Keep it')
    await expect(button(page, 'Give up the table')).toBeHidden()
    expect(link.count(postCancellation)).toBe(0)
    expect(await savedBookings(demo)).toHaveLength(2)
  })

  test('on "Give up the table" sends once, and spares the booking that moves up', async ({
    page,
    link,
    demo,
  }) => {
    await cancelButtons(page).last().tap()
    await cancelButtons(page).first().tap()
    const giveUp = button(page, 'Give up the table').first()
    await giveUp.scrollIntoViewIfNeeded()
    const { x, y } = await giveUp.boundingBox()
    const tapThere = () => page.touchscreen.tap(x + 20, y + 20)
    const release = link.hold(postCancellation)
    await tapThere()
    await tapThere()
    release()
    await expect(page.getByText('Cancelled: Table for 4')).toBeVisible()
    await tapThere()
    await link.idle()
    expect(await savedBookings(demo)).toEqual([booking])
    expect(link.count(postCancellation)).toBe(1)
  })
})
