import { expect, test } from 'vitest'
import { openDesk, refund, refused } from './openDesk.js'

test.each([
  [{}, [1, 2, 3, 4, 5, 6, 7, 8]],
  [{ query: '  ' }, [1, 2, 3, 4, 5, 6, 7, 8]],
  [{ status: 'pending' }, [4, 5]],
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
