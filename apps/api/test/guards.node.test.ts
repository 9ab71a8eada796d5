import { expect, test, vi } from 'vitest'
import { openDesk, refund, refused } from './openDesk.js'
import { origins } from './openTestApi.js'

test('the session cookie is hidden from scripts, other sites and the other demo', async () => {
  const { user, db } = await openDesk()
  const response = await user.fetch('/api/desk/session', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: '{"userId":"sam"}',
  })
  expect(response.headers.get('Set-Cookie')).toMatch(
    /^desk_session=.*; Path=\/api\/desk; HttpOnly; SameSite=Strict$/,
  )
  expect(JSON.stringify(await db.all('SELECT * FROM sessions'))).not.toContain(
    user.cookies.get('desk_session'),
  )
})

test.each([
  ['signing out', 'DELETE', undefined],
  ['switching user', 'POST', { userId: 'sam' }],
])('%s ends the session on the server', async (_, method, body) => {
  const { user, visitor } = await openDesk()
  const copy = visitor('desk', new Map(user.cookies))
  expect((await copy.get('/tickets')).status).toBe(200)
  await user.send(method, '/session', body)
  expect(await copy.get('/tickets')).toEqual(refused(401, 'signed_out'))
})

test('a session expires after a week', async () => {
  const { user } = await openDesk()
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 7 * 24 * 60 * 60 * 1000)
  expect(await user.get('/tickets')).toEqual(refused(401, 'signed_out'))
})

test("another site's session does not open the desk", async () => {
  const { user, db } = await openDesk()
  await db.transaction((tx) => tx.run("UPDATE sessions SET site = 'bistro'"))
  expect(await user.get('/tickets')).toEqual(refused(401, 'signed_out'))
})

test('a form post that names no origin is refused', async () => {
  const { app } = await openDesk()
  const post = (headers) => app.request('/api/desk/session', { method: 'DELETE', headers })
  expect((await post({ 'Content-Type': 'text/plain' })).status).toBe(403)
  expect((await post({ 'Content-Type': 'text/plain', Origin: origins.desk })).status).toBe(200)
})

test('one user over the rate limit does not slow another', async () => {
  const { user, signIn } = await openDesk('maya', { requestsPerMinute: 3 })
  for (let sent = 0; sent < 3; sent++) expect((await user.get('/tickets')).status).toBe(200)
  expect(await user.get('/tickets')).toEqual(refused(429, 'rate_limited'))
  expect((await (await signIn('sam')).get('/tickets')).status).toBe(200)
})

test('a body over the limit is refused', async () => {
  const { user, refunds } = await openDesk()
  const padded = { ...refund, padding: 'x'.repeat(64 * 1024) }
  expect(await user.commit('/orders/1001/refunds', padded)).toEqual(refused(413, 'too_large'))
  expect(await refunds()).toEqual([])
})

test('broken JSON and an unknown path are answered in the same shape', async () => {
  const { user } = await openDesk()
  const response = await user.fetch('/api/desk/session', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: '{',
  })
  expect({ status: response.status, body: await response.json() }).toEqual(
    refused(400, 'invalid_input'),
  )
  expect(await user.get('/nothing')).toEqual(refused(404, 'not_found'))
})
