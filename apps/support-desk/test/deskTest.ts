import { expect } from '@playwright/test'
import { startDemo } from '../../../tests/e2e/startDemo.js'
import { startScriptedModel } from '../../../tests/e2e/startScriptedModel.js'
import { demoTest } from '../../../tests/e2e/demoTest.js'

export const test = demoTest('desk')

/** The desk with an assistant, whose model is a script. */
export const assistantTest = test.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here
  async model({}, use) {
    const model = await startScriptedModel()
    await use(model)
    model.close()
  },
  async demo({ model }, use) {
    const demo = await startDemo('desk', {
      ASSISTANT_BASE_URL: model.url,
      ASSISTANT_MODEL: 'scripted',
    })
    await use(demo)
    await demo.close()
  },
})

export const refunds = (demo) =>
  demo.db.all('SELECT order_id, amount_cents, reason FROM desk_refunds')

export const refundForm = (page) => page.getByRole('form', { name: 'Refund' })

export const replyForm = (page) => page.getByRole('form', { name: 'Reply' })

export const propertiesForm = (page) => page.getByRole('form', { name: 'Properties' })

export const ticketRows = (page) => page.getByRole('table', { name: 'Tickets' }).getByRole('link')

export const userButton = (page) => page.getByRole('button', { name: 'Signed in as' })

export async function switchUser(page, name: string) {
  await userButton(page).click()
  await page.getByRole('button', { name: `Switch to ${name}` }).click()
  await expect(userButton(page)).toContainText(name)
}

export async function signOut(page) {
  await userButton(page).click()
  await page.getByRole('button', { name: 'Sign out' }).click()
}

export const openAgentNotes = (page) => page.getByText('What an AI agent can do here').click()

/** Has the agent draft a refund on the ticket on screen; gives the input for `send_refund`. */
export async function prepareRefund(agent, amount: number) {
  await agent.waitFor('prepare_refund')
  const prepared = await agent.call('prepare_refund', { amount, reason: 'Goodwill' })
  expect(prepared).toMatchObject({ status: 'draft_ready', next: 'send_refund' })
  return { draftId: prepared.draftId }
}

export async function fillRefund(page, amount: string) {
  await page.getByLabel('Amount in euros').fill(amount)
  await page.getByLabel('Reason').fill('Goodwill')
}

export const clickSendRefund = (page) =>
  refundForm(page).getByRole('button', { name: 'Send refund' }).click()

/** Chromium's virtual authenticator: a device whose owner is present and verified. */
export async function addAuthenticator(page) {
  const cdp = await page.context().newCDPSession(page)
  await cdp.send('WebAuthn.enable')
  const { authenticatorId } = await cdp.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      transport: 'internal',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  })
  return {
    failVerification: () =>
      cdp.send('WebAuthn.setUserVerified', { authenticatorId, isUserVerified: false }),
  }
}

export async function setUpPasskey(page) {
  await page.getByRole('button', { name: 'Set up a passkey' }).click()
  await expect(page.getByText('You will be asked for your passkey.')).toBeVisible()
}

/** The next refund reaches the server, but its reply never reaches the page. */
export const loseNextReply = (page) =>
  page.route(
    '**/refunds',
    async (route) => {
      await route.fetch()
      await route.abort('connectionreset')
    },
    { times: 1 },
  )
