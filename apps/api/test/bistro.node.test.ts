import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { refused } from './openDesk.js'
import { openTestApi } from './openTestApi.js'

const order = {
  items: [{ productId: 'risotto', quantity: 2 }],
  note: '',
  name: 'Ada',
  pickup: '2030-07-01 19:30',
  totalCents: 34_00,
}
const booking = {
  date: '2030-07-02',
  time: '19:00',
  guests: 8,
  name: 'Ada',
  email: 'a@example.com',
}

// 19:10 on the bistro's clock.
beforeEach(() => void vi.setSystemTime('2030-07-01T18:10:00Z'))
afterEach(() => void vi.useRealTimers())

async function openBistro() {
  const api = await openTestApi()
  async function arrive() {
    const guest = api.visitor('bistro')
    await guest.send('POST', '/session')
    return guest
  }
  const count = async (path) => (await api.db.all(`SELECT id FROM bistro_${path.slice(1)}`)).length
  return { ...api, arrive, count, guest: await arrive() }
}

describe.each([
  ['/orders', order],
  ['/bookings', booking],
])('%s', (path, body) => {
  test('refuses a request with no session, or from another site', async () => {
    const { visitor, guest, count } = await openBistro()
    expect(await visitor('bistro').commit(path, body)).toEqual(refused(401, 'signed_out'))
    expect(await visitor('bistro').get(path)).toEqual(refused(401, 'signed_out'))
    const headers = { Origin: 'https://elsewhere.example', 'Idempotency-Key': 'k' }
    expect(await guest.send('POST', path, body, headers)).toEqual(refused(403, 'cross_site'))
    expect(await count(path)).toBe(0)
  })

  test('saves one row for one key, and shows it only to its guest', async () => {
    const { guest, arrive, count } = await openBistro()
    const note = `'); DROP TABLE bistro_orders; -- <b>🥜`
    const send = () => guest.commit(path, { ...body, note }, 'key')
    const [first, second] = await Promise.all([send(), send()])
    expect(first).toMatchObject({ status: 201, body: { note } })
    expect(second).toEqual(first)
    expect(await count(path)).toBe(1)

    await guest.send('POST', '/session')
    expect((await guest.get(path)).body).toEqual([first.body])
    expect((await (await arrive()).get(path)).body).toEqual([])
  })
})

test.each([
  ['a total of its own', { totalCents: 1 }, 409, 'price has changed'],
  ['a sold-out dish', { items: [{ productId: 'oysters' }] }, 409, 'Six oysters is not available'],
  ['an unknown dish', { items: [{ productId: 'pizza' }] }, 409, 'pizza is not available'],
  ['no items', { items: [], totalCents: 0 }, 400, 'Add something'],
  ['no name', { name: undefined }, 400, 'Give a name'],
  ['a blank name', { name: ' ' }, 400, 'Give a name'],
  ['no pickup', { pickup: undefined }, 400, 'a time to collect'],
  ['a pickup that has passed', { pickup: '2030-07-01 19:00' }, 409, 'cannot be collected'],
  ['a pickup at night', { pickup: '2030-07-02 03:00' }, 409, 'cannot be collected'],
  ['a pickup in two days', { pickup: '2030-07-03 12:00' }, 409, 'cannot be collected'],
  ['a negative quantity', { items: [{ productId: 'hake', quantity: -1 }] }, 400, 'quantity'],
  ['half a portion', { items: [{ productId: 'hake', quantity: 0.5 }] }, 400, 'quantity'],
  ['a dish listed twice', { items: [...order.items, ...order.items] }, 400, 'each product once'],
])('refuses an order with %s', async (_, change, status, message) => {
  const { guest, count } = await openBistro()
  expect(await guest.commit('/orders', { ...order, ...change })).toMatchObject({
    status,
    body: { error: expect.stringContaining(message) },
  })
  expect(await count('/orders')).toBe(0)
})

test.each([
  [{ date: '2030-06-30' }, 400, 'from 2030-07-01 (today) to 2030-08-30'],
  [{ date: '2030-08-31' }, 400, 'to 2030-08-30'],
  [{ date: '2030-07-32' }, 400, 'YYYY-MM-DD'],
  [{ date: '2030-07-01' }, 409, 'No table'],
  [{ time: '03:00' }, 400, 'times on offer'],
  [{ guests: 9 }, 400, 'seats 8'],
  [{ name: '  ' }, 400, 'Give a name'],
  [{ email: 'ada' }, 400, 'email address'],
])('refuses a booking with %j', async (change, status, message) => {
  const { guest } = await openBistro()
  const answer = await guest.commit('/bookings', { ...booking, ...change })
  expect([answer.status, answer.body.error]).toEqual([status, expect.stringContaining(message)])
})

test('of two parties that ask for the last table at once, one gets it', async () => {
  const { guest, arrive } = await openBistro()
  const rival = await arrive()
  const answers = await Promise.all([
    guest.commit('/bookings', booking),
    rival.commit('/bookings', { ...booking, time: '19:30' }),
  ])
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 409])
})

test('a party takes the smallest table that fits, for 90 minutes', async () => {
  const { guest } = await openBistro()
  const evening = async () =>
    (await guest.get('/free-times?date=2030-07-02&guests=8')).body.filter((time) => time > '17:00')
  await guest.commit('/bookings', { ...booking, guests: 5 })
  expect(await evening()).toHaveLength(9)
  await guest.commit('/bookings', { ...booking, guests: 5 })
  expect(await evening()).toEqual(['17:30', '20:30', '21:00', '21:30'])
})

test("today's free times start after the present, on the bistro's clock", async () => {
  const { guest } = await openBistro()
  const { body } = await guest.get('/free-times?date=2030-07-01&guests=2')
  expect(body).toEqual(['19:30', '20:00', '20:30', '21:00', '21:30'])
})

test('a guest who books on the last day of a session sees the booking until its day', async () => {
  const { guest } = await openBistro()
  vi.setSystemTime('2030-09-28T12:00:00Z')
  await guest.send('POST', '/session')
  const { body } = await guest.commit('/bookings', { ...booking, date: '2030-11-27' })
  vi.setSystemTime('2030-11-27T23:00:00Z')
  expect((await guest.get('/bookings')).body).toEqual([body])
})

test('the kitchen needs 15 minutes, but a late retry still gets its order', async () => {
  const { guest } = await openBistro()
  const first = await guest.commit('/orders', order, 'key')
  vi.setSystemTime('2030-07-01T18:16:00Z')
  expect(await guest.commit('/orders', order)).toEqual(refused(409, 'no_pickup'))
  expect(await guest.commit('/orders', order, 'key')).toEqual(first)
})

describe('cancelling a booking', () => {
  const path = '/bookings/1/cancellation'
  async function openWithBooking() {
    const bistro = await openBistro()
    await bistro.guest.commit('/bookings', booking)
    const standing = () =>
      bistro.db.all('SELECT id FROM bistro_bookings WHERE cancelled_at IS NULL')
    return { ...bistro, standing }
  }

  test('needs its own guest, this site, a key, and a sitting that has not begun', async () => {
    const { guest, visitor, arrive, standing } = await openWithBooking()
    expect(await visitor('bistro').commit(path, {})).toEqual(refused(401, 'signed_out'))
    expect(await (await arrive()).commit(path, {})).toEqual(refused(404, 'not_found'))
    const headers = { Origin: 'https://elsewhere.example', 'Idempotency-Key': 'k' }
    expect(await guest.send('POST', path, {}, headers)).toEqual(refused(403, 'cross_site'))
    expect(await guest.send('POST', path, {})).toEqual(refused(400, 'invalid_input'))
    vi.setSystemTime('2030-07-02T18:01:00Z')
    expect(await guest.commit(path, {})).toEqual(refused(409, 'too_late'))
    expect(await standing()).toEqual([{ id: 1 }])
  })

  test('frees the table, and a repeat never touches the next booking of it', async () => {
    const { guest, standing } = await openWithBooking()
    const first = await guest.commit(path, {}, 'key')
    expect((await guest.get('/bookings')).body).toEqual([])
    expect(await guest.commit('/bookings', booking)).toMatchObject({ body: { id: 2 } })

    vi.setSystemTime('2030-07-01T19:00:00Z')
    expect(await guest.commit(path, {}, 'key')).toEqual(first)
    expect(await guest.commit(path, {})).toEqual(first)
    expect(await guest.commit('/bookings/2/cancellation', {}, 'key')).toEqual(
      refused(422, 'key_reused'),
    )
    expect(await standing()).toEqual([{ id: 2 }])
  })
})
