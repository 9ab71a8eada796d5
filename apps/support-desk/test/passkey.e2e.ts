import { expect } from '@playwright/test'
import { answerConfirmation } from '../../../tests/e2e/answerConfirmation.js'
import {
  addAuthenticator,
  clickSendRefund,
  fillRefund,
  loseNextReply,
  prepareRefund,
  refundForm,
  refunds,
  setUpPasskey,
  test,
} from './deskTest.js'

test('a large refund waits for a passkey, and a lost reply does not repeat it', async ({
  page,
  agent,
  demo,
}) => {
  await addAuthenticator(page)
  await page.goto('/tickets/2')
  const draft = await prepareRefund(agent, 250)
  expect(await agent.call('send_refund', draft)).toMatchObject({
    code: 'forbidden',
    error: expect.stringContaining('passkey'),
  })

  await setUpPasskey(page)
  await loseNextReply(page)
  for (const answer of [{ code: 'outcome_unknown' }, { refundId: 1, refundedEuros: 250 }]) {
    const sending = agent.call('send_refund', draft)
    await answerConfirmation(page, 'Send refund')
    expect(await sending).toMatchObject(answer)
    expect(await refunds(demo)).toHaveLength(1)
    // The agent's retry gets its answer even after the page has learnt of the payment.
    await expect(refundForm(page)).toContainText(/did go through|Nothing new was sent/)
  }
})

test('a click on the dialog is not enough when the passkey is withheld', async ({
  page,
  agent,
  demo,
}) => {
  const authenticator = await addAuthenticator(page)
  await page.goto('/tickets/2')
  const draft = await prepareRefund(agent, 549)
  await setUpPasskey(page)
  await authenticator.failVerification()

  const sending = agent.call('send_refund', draft)
  await answerConfirmation(page, 'Send refund')
  expect(await sending).toMatchObject({ code: 'declined' })
  await expect(page.getByLabel('Amount in euros')).toHaveValue('549')

  await clickSendRefund(page)
  await expect(refundForm(page)).toContainText('Not sent. The passkey prompt was closed')
  expect(await refunds(demo)).toEqual([])
})

test('on a second device, a large refund says where the passkey is', async ({
  page,
  browser,
  demo,
}) => {
  await addAuthenticator(page)
  await page.goto('/tickets/2')
  await fillRefund(page, '300')
  await setUpPasskey(page)

  const second = await browser.newPage()
  await addAuthenticator(second)
  await second.goto(`${demo.url}/tickets/2`)
  await fillRefund(second, '300')
  await clickSendRefund(second)
  await expect(refundForm(second).getByRole('alert')).toContainText(
    /Not sent.*this device does not have your passkey.*send the refund from there/,
  )
  expect(await refunds(demo)).toEqual([])
  await second.close()

  await clickSendRefund(page)
  await expect.poll(() => refunds(demo)).toMatchObject([{ amount_cents: 300_00 }])
})

test('an approval whose passkey check is cut off is not called a refusal', async ({
  page,
  agent,
  demo,
}) => {
  await addAuthenticator(page)
  await page.goto('/tickets/2')
  const draft = await prepareRefund(agent, 250)
  await setUpPasskey(page)
  await page.route('**/refunds/challenge', (route) => route.abort())

  for (const [answer, notice] of [
    ['Send refund', 'Not sent. You approved it, but your passkey could not be checked.'],
    ['Cancel', 'Not sent. It was not approved.'],
  ]) {
    const sending = agent.call('send_refund', draft)
    await answerConfirmation(page, answer)
    await sending
    await expect(refundForm(page).getByRole('alert')).toHaveText(notice)
  }
  expect(await refunds(demo)).toEqual([])
})

test('the server takes a proof once, for its own order and amount, until it expires', async ({
  page,
  demo,
}) => {
  await addAuthenticator(page)
  await page.goto('/tickets/2')
  await fillRefund(page, '200')
  await setUpPasskey(page)

  async function post(path: string, data = {}) {
    const headers = { 'Idempotency-Key': crypto.randomUUID() }
    return (await page.request.post(`/api/desk${path}`, { data, headers })).json()
  }
  const prove = async (orderId: number, amountCents: number) =>
    page.evaluate(
      async (options) => {
        const publicKey = PublicKeyCredential.parseRequestOptionsFromJSON(options)
        return (await navigator.credentials.get({ publicKey })).toJSON()
      },
      await post(`/orders/${orderId}/refunds/challenge`, { amountCents }),
    )
  const send = (proof) =>
    post('/orders/1002/refunds', { amountCents: 200_00, reason: 'Leak', proof })
  const refused = { code: 'passkey_refused' }

  expect(await send(undefined)).toMatchObject({ code: 'passkey_required' })
  expect(await send({ id: 'not a proof' })).toMatchObject(refused)
  expect(await send(await prove(1002, 200_01))).toMatchObject(refused)
  expect(await send(await prove(1001, 200_00))).toMatchObject(refused)

  const expired = await prove(1002, 200_00)
  await demo.db.transaction((tx) => tx.run('UPDATE desk_challenges SET expires_at = 0'))
  expect(await send(expired)).toMatchObject(refused)

  const proof = await prove(1002, 200_00)
  const { signature } = expired.response
  expect(await send({ ...proof, response: { ...proof.response, signature } })).toMatchObject(
    refused,
  )
  expect(await refunds(demo)).toEqual([])

  expect(await send(proof)).toMatchObject({ refundId: 1 })
  // Synced passkeys keep no counter, so the spent challenge alone must stop a replay.
  await demo.db.transaction((tx) => tx.run('UPDATE desk_passkeys SET counter = 0'))
  expect(await send(proof)).toMatchObject(refused)
  expect(await refunds(demo)).toHaveLength(1)

  expect(await post('/passkey/challenge')).toMatchObject({ code: 'passkey_exists' })
})
