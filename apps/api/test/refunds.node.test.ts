import { describe, expect, test, vi } from 'vitest'
import { RefundDraft } from '../src/desk/schemas.js'
import { openDesk, refund, refused } from './openDesk.js'

const path = '/orders/1001/refunds'

test('a lead refunds an order, and the ticket and the audit log show it', async () => {
  const { user, db } = await openDesk()
  const sent = { refundId: 1, orderId: 1001, amountCents: 35_00, remainingCents: 94_00 }
  expect(await user.commit(path, refund)).toEqual({ status: 201, body: sent })
  expect((await user.get('/tickets/1')).body).toMatchObject({
    order: { totalCents: 129_00, refundedCents: 35_00 },
    refunds: [{ ...refund, sentBy: 'Maya Okafor' }],
  })
  expect(await db.all('SELECT subject, action, outcome, detail FROM audit_log')).toEqual([
    { subject: 'maya', action: 'POST /api/desk/session', outcome: 'ok', detail: null },
    {
      subject: 'maya',
      action: `POST /api/desk${path}`,
      outcome: 'ok',
      detail: JSON.stringify(sent),
    },
  ])
})

describe('the server refuses', () => {
  test('no session', async () => {
    const { visitor, refunds } = await openDesk()
    expect(await visitor('desk').commit(path, refund)).toEqual(refused(401, 'signed_out'))
    expect(await refunds()).toEqual([])
  })

  test('the wrong role, and logs the attempt', async () => {
    const { user, refunds, db } = await openDesk('sam')
    expect(await user.commit(path, refund)).toEqual(refused(403, 'forbidden'))
    expect(await user.commit(`${path}/challenge`, refund)).toEqual(refused(403, 'forbidden'))
    expect(await refunds()).toEqual([])
    expect(await db.all('SELECT subject, outcome FROM audit_log')).toContainEqual({
      subject: 'sam',
      outcome: 'forbidden',
    })
  })

  test("another account's order", async () => {
    const { user, refunds } = await openDesk('ines')
    expect(await user.commit(path, refund)).toEqual(refused(404, 'not_found'))
    expect(await user.commit(`${path}/challenge`, refund)).toEqual(refused(404, 'not_found'))
    expect(await refunds()).toEqual([])
    expect((await user.commit('/orders/1009/refunds', refund)).status).toBe(201)
  })

  test.each([
    ['JSON from another site', { Origin: 'https://shop.example' }],
    ['JSON from another port', { Origin: 'http://localhost:5174' }],
    ['a form from another site', { Origin: 'https://shop.example', 'Content-Type': 'text/plain' }],
    ['a form from a sandboxed frame', { Origin: 'null', 'Content-Type': 'text/plain' }],
  ])('a cross-site request: %s', async (_, headers) => {
    const { user, refunds } = await openDesk()
    expect(await user.send('POST', path, refund, { ...headers, 'Idempotency-Key': 'k' })).toEqual(
      refused(403, 'cross_site'),
    )
    expect(await refunds()).toEqual([])
  })

  test('a refund above what remains', async () => {
    const { user, refunds } = await openDesk()
    await user.commit(path, refund)
    expect(await user.commit(path, { ...refund, amountCents: 94_01 })).toEqual({
      status: 409,
      body: { code: 'over_refund', error: 'Only €94.00 of this order is left to refund.' },
    })
    expect(await refunds()).toHaveLength(1)
    expect((await user.commit(path, { ...refund, amountCents: 94_00 })).body.remainingCents).toBe(0)
  })

  test('requests at once that together exceed what remains', async () => {
    const { user, refunds } = await openDesk()
    const answers = await Promise.all(
      Array.from({ length: 10 }, () => user.commit(path, { ...refund, amountCents: 100_00 })),
    )
    expect(answers.map(({ status }) => status).sort()).toEqual([201, ...Array(9).fill(409)])
    expect(await refunds()).toHaveLength(1)
  })

  test('a large refund with no passkey proof, also in small parts', async () => {
    const { user, refunds } = await openDesk()
    const send = (amountCents) => user.commit('/orders/1002/refunds', { ...refund, amountCents })
    expect(await send(200_00)).toEqual(refused(403, 'passkey_required'))
    expect((await send(199_99)).status).toBe(201)
    expect(await send(1)).toEqual(refused(403, 'passkey_required'))
    expect(await refunds()).toHaveLength(1)
  })

  test.each([
    ['amountCents', -500],
    ['amountCents', 0],
    ['amountCents', 12.5],
    ['amountCents', '1250'],
    ['reason', '  '],
    ['reason', 'x'.repeat(201)],
  ])('an invalid %s (%#)', async (field, value) => {
    const { user, refunds } = await openDesk()
    const answer = await user.commit(path, { ...refund, [field]: value })
    expect(answer).toEqual(refused(400, 'invalid_input'))
    expect(answer.body.error).toContain(field)
    expect(await refunds()).toEqual([])
  })

  test('a refund with no idempotency key', async () => {
    const { user, refunds } = await openDesk()
    expect(await user.send('POST', path, refund)).toEqual(refused(400, 'invalid_input'))
    expect(await refunds()).toEqual([])
  })
})

describe('an idempotency key', () => {
  test('moves the money once, however the retries overlap', async () => {
    const { user, refunds } = await openDesk()
    const [first, second] = await Promise.all([1, 2].map(() => user.commit(path, refund, 'k')))
    expect(first.status).toBe(201)
    expect(second).toEqual(first)
    expect(await user.commit(path, refund, 'k')).toEqual(first)
    expect(await refunds()).toHaveLength(1)
  })

  test('cannot be used for another amount or order', async () => {
    const { user, refunds } = await openDesk()
    await user.commit(path, refund, 'k')
    expect(await user.commit(path, { ...refund, amountCents: 1 }, 'k')).toEqual(
      refused(422, 'key_reused'),
    )
    expect(await user.commit('/orders/1003/refunds', refund, 'k')).toEqual(
      refused(422, 'key_reused'),
    )
    expect(await refunds()).toHaveLength(1)
  })

  test("does not give one user another's answer", async () => {
    const { user, signIn } = await openDesk()
    await user.commit(path, refund, 'k')
    expect(await (await signIn('ines')).commit(path, refund, 'k')).toEqual(
      refused(404, 'not_found'),
    )
  })

  test('is saved with the refund or not at all', async () => {
    const { user, db, refunds } = await openDesk()
    vi.spyOn(console, 'error').mockImplementation(() => {})
    await db.transaction((tx) =>
      tx.script(`CREATE TRIGGER full_disk BEFORE INSERT ON idempotency_keys
                 BEGIN SELECT RAISE(ABORT, 'disk full'); END`),
    )
    expect(await user.commit(path, refund, 'k')).toEqual({
      status: 500,
      body: { code: 'server_error', error: 'The server failed. Try again.' },
    })
    expect(await refunds()).toEqual([])

    await db.transaction((tx) => tx.script('DROP TRIGGER full_disk'))
    expect((await user.commit(path, refund, 'k')).status).toBe(201)
    expect(await refunds()).toHaveLength(1)
  })
})

test('every amount in euros becomes its exact cents, and a fraction of a cent is refused', () => {
  const parse = (amount) => RefundDraft.safeParse({ to: 'Ann', amount, reason: 'x' })
  for (let cents = 1; cents <= 129_00; cents++) {
    expect(parse(cents / 100).data.amountCents).toBe(cents)
  }
  expect(parse(1.005).success).toBe(false)
})
