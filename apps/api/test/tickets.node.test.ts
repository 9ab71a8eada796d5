import { describe, expect, test } from 'vitest'
import { openDesk, refund, refused } from './openDesk.js'

/** Ticket 9 is another account's. */
const all = Array.from({ length: 25 }, (_, index) => index + 1).filter((id) => id !== 9)

test.each([
  [{}, all],
  [{ query: '  ' }, all],
  [{ status: 'pending' }, [4, 5, 14, 18]],
  [{ assignee: 'maya', status: 'pending' }, [14]],
  [{ assignee: 'nobody', priority: 'high' }, [2]],
  [{ status: 'open', priority: 'high' }, [1, 2]],
  [{ query: 'ZIP jack' }, [1]],
  [{ query: 'tomas nunez' }, [2]],
  [{ query: 'Chloé'.normalize('NFD') }, [6]],
  [{ query: '#1005' }, [5]],
  [{ query: '#1' }, [1]],
  [{ query: 'tent', status: 'solved' }, []],
  [{ query: 'tent" OR "zip' }, []],
  [{ query: '%' }, []],
  [{ query: 'Halo' }, []],
])('the filter %j finds tickets %j', async (filter, ids) => {
  const { user } = await openDesk()
  const { body } = await user.get(`/tickets?${new URLSearchParams(filter)}`)
  expect(body.map((ticket) => ticket.id)).toEqual(ids)
})

test('tickets are read only by their own account', async () => {
  const { user, visitor } = await openDesk('ines')
  expect((await user.get('/tickets')).body).toMatchObject([{ id: 9 }])
  expect(await user.get('/tickets/1')).toEqual(refused(404, 'not_found'))
  expect(await visitor('desk').get('/tickets')).toEqual(refused(401, 'signed_out'))
})

test('a bad id or filter is refused', async () => {
  const { user } = await openDesk()
  expect(await user.get('/tickets/abc')).toEqual(refused(400, 'invalid_input'))
  expect(await user.get('/tickets?status=lost')).toEqual(refused(400, 'invalid_input'))
})

test('a support request is saved once and shown only to its author', async () => {
  const { user, signIn } = await openDesk()
  const request = { subject: 'Slow search', details: 'Since Monday.' }
  await user.commit('/support-requests', request, 'k')
  await user.commit('/support-requests', request, 'k')
  expect((await user.get('/support-requests')).body).toEqual([{ id: 1, ...request }])
  expect((await (await signIn('sam')).get('/support-requests')).body).toEqual([])
})

test('a page that shows another user than the session’s is refused', async () => {
  const { user, refunds } = await openDesk('maya')
  const send = (shown) =>
    user.send('POST', '/orders/1001/refunds', refund, {
      'Idempotency-Key': 'k',
      'Desk-User': shown,
    })
  expect(await send('ines')).toEqual(refused(409, 'wrong_user'))
  expect(await refunds()).toEqual([])
  expect(await send('maya')).toMatchObject({ status: 201 })
})

test('a row says what has been refunded, and what the customer last wrote', async () => {
  const { user } = await openDesk()
  await user.commit('/orders/1001/refunds', refund)
  const { body } = await user.get('/tickets?priority=high')
  expect(body).toMatchObject([
    { refundedCents: 35_00, latest: expect.stringMatching(/^The jacket came/) },
    { refundedCents: 0 },
  ])
})

describe('a reply', () => {
  const reply = { message: 'We will pay the tailor.\nKind regards, Sam' }
  const replies = (db) => db.all("SELECT ticket_id FROM desk_messages WHERE body LIKE 'We will%'")

  test('is saved once, with its author and time, and can be searched for', async () => {
    const { user, db } = await openDesk('sam')
    const before = new Date().toISOString()
    const first = await user.commit('/tickets/2/replies', reply, 'k')
    expect(await user.commit('/tickets/2/replies', reply, 'k')).toEqual(first)
    expect(await replies(db)).toEqual([{ ticket_id: 2 }])

    const { messages } = (await user.get('/tickets/2')).body
    expect(messages).toMatchObject([
      { author: 'Tomás Núñez', isStaff: false },
      { author: 'Sam Lindqvist', isStaff: true, body: reply.message },
    ])
    expect(messages[1].sentAt >= before).toBe(true)
    expect((await user.get('/tickets?query=regards')).body).toMatchObject([{ id: 2 }])
  })

  test('needs a session, a ticket of the account, some text and a key of its own', async () => {
    const { user, visitor, db } = await openDesk()
    const path = '/tickets/1/replies'
    expect(await visitor('desk').commit(path, reply)).toEqual(refused(401, 'signed_out'))
    expect(await user.commit('/tickets/9/replies', reply)).toEqual(refused(404, 'not_found'))
    expect(await user.commit(path, { message: ' ' })).toEqual(refused(400, 'invalid_input'))
    expect(await user.send('POST', path, reply)).toEqual(refused(400, 'invalid_input'))
    await user.commit(path, { message: 'Hello' }, 'k')
    expect(await user.commit(path, reply, 'k')).toEqual(refused(422, 'key_reused'))
    expect(await replies(db)).toEqual([])
  })
})

describe('a change of tickets', () => {
  const path = '/tickets/changes'
  const rows = (db) => db.all('SELECT id, status, priority, assignee_id FROM desk_tickets')

  test('sets only what it names, and its retry does not undo a later one', async () => {
    const { user, db } = await openDesk()
    const change = { ids: [1, 3], status: 'pending', assignee: 'maya' }
    expect((await user.commit(path, change, 'k')).body).toEqual({ changed: [1, 3] })
    await user.commit(path, { ids: [1], assignee: 'nobody' })
    await user.commit(path, change, 'k')
    expect((await rows(db)).slice(0, 3)).toEqual([
      { id: 1, status: 'pending', priority: 'high', assignee_id: null },
      { id: 2, status: 'open', priority: 'high', assignee_id: null },
      { id: 3, status: 'pending', priority: 'normal', assignee_id: 'maya' },
    ])
  })

  test.each([
    ['maya', { ids: [1, 9], status: 'solved' }, 404, 'not_found'],
    ['maya', { ids: [1], assignee: 'ines' }, 404, 'not_found'],
    ['sam', { ids: [1], assignee: 'maya' }, 403, 'forbidden'],
    ['sam', { ids: [1], assignee: 'nobody' }, 403, 'forbidden'],
    ['maya', { ids: [1], status: 'lost' }, 400, 'invalid_input'],
    ['maya', { ids: [1] }, 400, 'invalid_input'],
    ['maya', { ids: [], status: 'solved' }, 400, 'invalid_input'],
    ['stranger', { ids: [1], status: 'solved' }, 401, 'signed_out'],
  ])('by %s of %j is refused whole', async (userId, change, status, code) => {
    const { user, db } = await openDesk(userId)
    const before = await rows(db)
    expect(await user.commit(path, change)).toEqual(refused(status, code))
    expect(await rows(db)).toEqual(before)
  })

  test('needs a key of its own, and a trainee may take a ticket', async () => {
    const { user, db } = await openDesk('sam')
    const take = { ids: [2], assignee: 'sam' }
    expect(await user.send('POST', path, take)).toEqual(refused(400, 'invalid_input'))
    await user.commit(path, take, 'k')
    expect(await user.commit(path, { ...take, ids: [3] }, 'k')).toEqual(refused(422, 'key_reused'))
    expect((await rows(db)).slice(1, 3)).toMatchObject([
      { assignee_id: 'sam' },
      { assignee_id: null },
    ])
  })
})
