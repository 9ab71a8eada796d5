// What an agent pays for the desk's refund through chrome-devtools-mcp: `npm run bench:agent`.
// With `-- --transcript` it prints every call and answer too.
import { expect, type Page } from '@playwright/test'
import { answerConfirmation } from '../../tests/e2e/answerConfirmation.js'
import { launchDebuggable, startDevtoolsMcp } from '../../tests/e2e/connectMcpClient.js'
import { freePort } from '../../tests/e2e/freePort.js'
import { startDemo } from '../../tests/e2e/startDemo.js'
import { MeteredClient } from './MeteredClient.js'
import { refundWithSnapshots, refundWithTools, task } from './ways.js'

interface Way {
  serverFlags: string[]
  play(mcp: MeteredClient, page: Page): Promise<void>
}

const withTools = (followsNext: boolean): Way => ({
  serverFlags: ['--categoryExperimentalWebmcp'],
  play: (mcp, page) =>
    refundWithTools(mcp, { followsNext, approve: () => answerConfirmation(page, 'Send refund') }),
})

const ways: Record<string, Way> = {
  'Tools, each listed first': withTools(false),
  'Tools, following `next`': withTools(true),
  'Snapshots and clicks': { serverFlags: [], play: refundWithSnapshots },
}

async function showTicketList(page: Page, url: string): Promise<void> {
  const link = page.getByRole('link', { name: task.customer })
  await page.goto(url)
  // Once the ticket is cached, no snapshot catches it loading, which would cost another call.
  await link.click()
  await page.getByLabel('Amount in euros').waitFor()
  await page.goBack()
  await link.waitFor()

  // An app with no tools has neither panel, so the snapshots do not pay for them.
  for (const name of ['Agent', 'Toolmount inspector']) {
    const panel = page.getByRole('complementary', { name, exact: true })
    await panel.evaluate((element) => (element.ariaHidden = 'true'))
  }
}

/** Plays one way on a new database, in a new browser. */
async function measure({ serverFlags, play }: Way) {
  const demo = await startDemo('desk')
  const port = await freePort()
  const browser = await launchDebuggable(port)
  const client = await startDevtoolsMcp([`--browserUrl=http://127.0.0.1:${port}`, ...serverFlags])
  const mcp = new MeteredClient(client)
  try {
    const [page] = browser.pages()
    await showTicketList(page, demo.url)
    await play(mcp, page)
    await expect
      .poll(() => demo.db.all('SELECT order_id, amount_cents, reason FROM desk_refunds'))
      .toEqual([{ order_id: 1001, amount_cents: task.amount * 100, reason: task.reason }])
    return await mcp.cost()
  } finally {
    if (process.argv.includes('--transcript')) {
      for (const { sent, received } of mcp.calls) console.log(`> ${sent}\n${received}\n`)
    }
    await client.close()
    await browser.close()
    await demo.close()
  }
}

const costs: Record<string, object> = {}
for (const [name, way] of Object.entries(ways)) costs[name] = await measure(way)
console.table(costs)
