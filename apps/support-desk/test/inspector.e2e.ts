import { chromium, expect } from '@playwright/test'
import { connectAgent, replay } from '@toolmount/testing/playwright'
import { readFileSync } from 'node:fs'
import { launchOptions } from '../../../scripts/browser.js'
import { answerConfirmation } from '../../../tests/e2e/answerConfirmation.js'
import { expectAccessible } from '../../../tests/e2e/expectAccessible.js'
import { refunds, test } from './deskTest.js'

test.use({ launchOptions: launchOptions({ webmcp: false }) })

/** Plays a whole refund in the inspector, and gives the journal that it saves. */
async function playRefund(page) {
  const inspector = page.locator('toolmount-devtools')
  const click = (name) => inspector.getByRole('button', { name }).click()
  async function call(tool: string, fields = {}) {
    await click(new RegExp(`^${tool}`))
    for (const [name, value] of Object.entries(fields)) {
      await inspector.getByLabel(new RegExp(`^${name} `)).fill(value)
    }
    await click(/^Call$/)
    await expect(inspector.getByRole('group', { name: 'Result' })).toBeVisible()
  }

  await click('Toolmount')
  await call('open_ticket', { id: '1' })
  await click('All tools')
  await call('prepare_refund', { amount: '35', reason: 'Zip repair' })
  await expect(page.getByLabel('Amount in euros')).toHaveValue('35')
  await expectAccessible(page)
  await click('Next: send_refund')
  await click(/^Call$/)
  await answerConfirmation(page, 'Send refund')
  await expect(inspector.getByRole('group', { name: 'Result' })).toContainText('refundId')

  await inspector.getByRole('tab', { name: 'Calls' }).click()
  const [download] = await Promise.all([page.waitForEvent('download'), click('Save journal')])
  return readFileSync(await download.path(), 'utf8')
}

test('a visitor with no WebMCP plays a refund in the inspector, and its journal replays', async ({
  page,
  demo,
}) => {
  await page.goto('/')
  const journal = await playRefund(page)
  const played = await refunds(demo)
  expect(played).toMatchObject([{ amount_cents: 35_00 }])

  const browser = await chromium.launch(launchOptions())
  const tab = await browser.newPage()
  const agent = await connectAgent(tab)
  async function replayAfresh() {
    await demo.db.transaction((tx) => tx.run('DELETE FROM desk_refunds'))
    await tab.goto(demo.url)
    return replay(journal, { agent, approve: true })
  }

  expect(await replayAfresh()).toEqual({ calls: 3 })
  expect(await refunds(demo)).toEqual(played)

  // As if a release made send_refund's handler report another amount.
  await tab.route('**/assets/index-*.js', async (route) => {
    const response = await route.fetch()
    const body = (await response.text()).replaceAll('refundedEuros:', 'refundedEuros:1+')
    await route.fulfill({ response, body })
  })
  await expect(replayAfresh()).rejects.toMatchObject({
    index: 2,
    tool: 'send_refund',
    path: 'refundedEuros',
    actual: 36,
  })
  await browser.close()
})
