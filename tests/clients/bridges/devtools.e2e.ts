import { expect } from '@playwright/test'
import {
  prepareRefund,
  refunds,
  test,
  switchUser,
} from '../../../apps/support-desk/test/deskTest.js'
import { answerConfirmation } from '../../e2e/answerConfirmation.js'
import { attachDevtoolsMcp, launchDebuggable } from '../../e2e/connectMcpClient.js'

test("chrome-devtools-mcp attaches to the person's open tab, and acts as them", async ({
  demo,
}, testInfo) => {
  // On port 0 Chromium writes its address into the profile, where `--autoConnect` looks.
  const profile = testInfo.outputPath('profile')
  const browser = await launchDebuggable(0, profile)
  const page = await browser.newPage()
  const url = `${demo.url}/tickets/1`
  await page.goto(url)
  await switchUser(page, 'Sam')
  await expect(page.getByLabel('Amount in euros')).toBeHidden()

  const bridge = await attachDevtoolsMcp(['--autoConnect', `--userDataDir=${profile}`])
  try {
    const { pages } = await bridge.send('list_pages')
    const agent = bridge.agentIn(pages.find((tab) => tab.url === url).id)
    // A new session would be the team lead's, who may refund.
    await agent.waitFor('get_ticket')
    expect(await agent.names()).not.toContain('prepare_refund')

    await switchUser(page, 'Maya')
    const sending = agent.call('send_refund', await prepareRefund(agent, 10))
    await answerConfirmation(page, 'Send refund')
    expect(await sending).toMatchObject({ refundedEuros: 10 })
    expect(await refunds(demo)).toEqual([
      { order_id: 1001, amount_cents: 10_00, reason: 'Goodwill' },
    ])
  } finally {
    await bridge.close()
    await browser.close()
  }
})
