// A person who approves after 70 s. The time is real, since the clients' own limits are under test.
import { expect, test } from '@playwright/test'
import { fileURLToPath } from 'node:url'
import { answerConfirmation } from '../../e2e/answerConfirmation.js'
import { connectMcpClient, launchDebuggable, startMcpServer } from '../../e2e/connectMcpClient.js'
import { freePort } from '../../e2e/freePort.js'
import { servePayments } from '../../e2e/servePayments.js'

const READING_MS = 70_000

async function connectPlaywrightMcp(url: string) {
  const port = await freePort()
  const browser = await launchDebuggable(port)
  const cli = fileURLToPath(new URL('../node_modules/@playwright/mcp/cli.js', import.meta.url))
  const flags = [`--cdp-endpoint=http://127.0.0.1:${port}`, `--output-dir=${test.info().outputDir}`]
  const client = await startMcpServer([cli, ...flags], {})
  await client.callTool({ name: 'browser_navigate', arguments: { url } })

  /** It collects the page's tools with each snapshot. */
  async function names() {
    await client.callTool({ name: 'browser_snapshot', arguments: {} })
    const { tools } = await client.listTools()
    return tools.flatMap(({ name }) => /^webmcp_(.*)/.exec(name)?.[1] ?? [])
  }

  return {
    page: browser.pages().find((page) => page.url() === url),
    names,
    waitFor: (name) => expect.poll(names).toContain(name),
    async call(name, input) {
      const { content, isError } = await client.callTool({
        name: `webmcp_${name}`,
        arguments: input,
      })
      expect(isError, content[0].text).toBeFalsy()
      return JSON.parse(/^{$[^]*?^}$/m.exec(content[0].text)[0])
    },
    close: () => client.close().then(() => browser.close()),
  }
}

const pay = (agent) => agent.call('pay', { amount: 5 })
const wait = (agent, { next, callId }) => agent.call(next, { callId })

const persist = (ask) => async (agent, answer) => {
  while (answer.code === 'pending') answer = await ask(agent, answer)
  return answer
}

const later = (ask) => async (agent, answer, isPaid) => {
  await isPaid
  return ask(agent, answer)
}

/** What the agent does once it has been told `pending`, and the page's query. */
const AGENTS = {
  waits: [persist(wait)],
  repeats: [persist(pay)],
  'gives up, and asks later': [later(wait)],
  'gives up, and repeats later': [later(pay)],
  'waits, and the page closes': [persist(wait), '?closes'],
  'gives up, the page closes, and it asks later': [later(wait), '?closes'],
}

async function play(agent, bank, goOn) {
  await agent.waitFor('pay')
  const first = pay(agent)
  await expect(agent.page.locator('dialog[open]')).toBeVisible()
  const isPaid = (async () => {
    await agent.page.waitForTimeout(READING_MS)
    expect(bank.payments).toEqual([])
    await answerConfirmation(agent.page, 'Confirm')
    await expect.poll(() => bank.payments).toEqual([5])
  })()

  expect(await first).toMatchObject({ ok: false, code: 'pending', next: 'wait_for_outcome' })
  await agent.waitFor('wait_for_outcome')
  const [outcome] = await Promise.all([goOn(agent, await first, isPaid), isPaid])
  expect([outcome, bank.payments]).toEqual([{ payment: 1 }, [5]])
  await expect(agent.page.locator('dialog[open]')).toBeHidden()
  expect((await agent.names()).includes('pay')).toBe(!agent.page.url().endsWith('/invoices'))
}

for (const [client, connect] of Object.entries({
  '@playwright/mcp': connectPlaywrightMcp,
  'chrome-devtools-mcp': connectMcpClient,
})) {
  test(`${client}: a slow approval pays once, and the agent learns of it`, async () => {
    test.setTimeout(400_000)
    const visits = []
    try {
      for (const [name, [goOn, query = '']] of Object.entries(AGENTS)) {
        const bank = await servePayments(new URL('invoicePage.ts', import.meta.url))
        visits.push({ name, goOn, bank, agent: await connect(`${bank.origin}/${query}`) })
      }
      // Side by side, so that the 70 s pass once.
      await Promise.all(
        visits.map(({ name, goOn, bank, agent }) => test.step(name, () => play(agent, bank, goOn))),
      )
    } finally {
      for (const { agent, bank } of visits) await agent.close().finally(bank.close)
    }
  })
}
