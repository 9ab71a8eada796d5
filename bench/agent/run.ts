// What an agent pays for two tasks on the desk through chrome-devtools-mcp: `npm run bench:agent`.
// With `-- --transcript` it prints every call and answer too.
import { expect, type Page } from '@playwright/test'
import { answerConfirmation } from '../../tests/e2e/answerConfirmation.js'
import { launchDebuggable, startDevtoolsMcp } from '../../tests/e2e/connectMcpClient.js'
import { freePort } from '../../tests/e2e/freePort.js'
import { startDemo } from '../../tests/e2e/startDemo.js'
import { MeteredClient } from './MeteredClient.js'
import {
  refundWithSnapshots,
  refundWithTools,
  task,
  triageWithSnapshots,
  triageWithTools,
} from './ways.js'

interface Way {
  serverFlags: string[]
  play(mcp: MeteredClient, page: Page): Promise<void>
}

interface Task {
  /** A query, and the rows that it gives once the task is done. */
  outcome: [sql: string, rows: object[]]
  ways: Record<string, Way>
}

const serverFlags = ['--categoryExperimentalWebmcp']

const tasks: Record<string, Task> = {
  'One refund': {
    outcome: [
      'SELECT order_id, amount_cents, reason FROM desk_refunds',
      [{ order_id: 1001, amount_cents: task.amount * 100, reason: task.reason }],
    ],
    ways: {
      Tools: {
        serverFlags,
        play: (mcp, page) => refundWithTools(mcp, () => answerConfirmation(page, 'Send refund')),
      },
      'Snapshots and clicks': { serverFlags: [], play: refundWithSnapshots },
    },
  },
  'Reading 20 tickets and reassigning five': {
    outcome: [
      "SELECT id FROM desk_tickets WHERE assignee_id = 'maya'",
      // She has 14, 22 and 24 from the start.
      [4, 6, 13, 14, 18, 19, 22, 24].map((id) => ({ id })),
    ],
    ways: {
      Tools: {
        serverFlags,
        play: (mcp, page) => triageWithTools(mcp, () => answerConfirmation(page, 'Change tickets')),
      },
      'Snapshots and clicks': { serverFlags: [], play: triageWithSnapshots },
    },
  },
}

/** An app with no tools has neither panel, so the snapshots do not pay for them. */
function hidePanels(): void {
  new MutationObserver(() => {
    for (const panel of document.querySelectorAll('.agent-notes, toolmount-devtools')) {
      panel.ariaHidden = 'true'
    }
  }).observe(document, { childList: true, subtree: true })
}

async function showTicketList(page: Page, url: string): Promise<void> {
  const link = page.getByRole('link', { name: task.customer })
  await page.goto(url)
  // Once the ticket is cached, no snapshot catches it loading, which would cost another call.
  await link.click()
  await page.getByLabel('Amount in euros').waitFor()
  await page.goBack()
  await link.waitFor()
}

/** Plays one way on a new database, in a new browser. */
async function measure({ serverFlags, play }: Way, [sql, rows]: Task['outcome']) {
  const demo = await startDemo('desk')
  const port = await freePort()
  const browser = await launchDebuggable(port)
  const client = await startDevtoolsMcp([`--browserUrl=http://127.0.0.1:${port}`, ...serverFlags])
  const mcp = new MeteredClient(client)
  try {
    await browser.addInitScript(hidePanels)
    const [page] = browser.pages()
    await showTicketList(page, demo.url)
    await play(mcp, page)
    await expect.poll(() => demo.db.all(sql)).toEqual(rows)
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

for (const [title, { outcome, ways }] of Object.entries(tasks)) {
  const costs: Record<string, object> = {}
  for (const [name, way] of Object.entries(ways)) costs[name] = await measure(way, outcome)
  console.log(title)
  console.table(costs)
}
