import { test as base, expect } from '@playwright/test'
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { launchOptions } from '../../../scripts/browser.js'
import { answerConfirmation } from '../../e2e/answerConfirmation.js'
import { startMcpServer } from '../../e2e/connectMcpClient.js'
import { freePort } from '../../e2e/freePort.js'
import { serveBundle } from '../../e2e/serveBundle.js'

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8')
const RELAY = '../node_modules/@mcp-b/webmcp-local-relay/dist'

async function serveShop(relayPort, refunds) {
  const files = {
    '/relay/embed.js': ['text/javascript', read(`${RELAY}/browser/embed.js`)],
    '/relay/widget.html': ['text/html', read(`${RELAY}/browser/widget.html`)],
  }
  return serveBundle(new URL('relayPage.ts', import.meta.url), {
    onRequest({ method, url, headers }, response) {
      if (method === 'POST') {
        return response.end(JSON.stringify({ refundId: refunds.push([headers.cookie, url]) }))
      }
      const [type, body] = files[url.split('?')[0]] ?? []
      // Left to itself, the widget searches other ports too.
      const policy = `connect-src ws://127.0.0.1:${relayPort}`
      const head = { 'content-type': type, 'content-security-policy': policy }
      return body && response.writeHead(200, head).end(body)
    },
  })
}

/** A signed-in tab with an order open, and an MCP client that reaches it through the relay. */
const test = base.extend({
  async shop({ page }, provide, testInfo) {
    const [port, refunds] = [await freePort(), []]
    const site = await serveShop(port, refunds)
    const cli = fileURLToPath(new URL(`${RELAY}/cli.js`, import.meta.url))
    const client = await startMcpServer(
      [cli, '--port', String(port), '--widget-origin', site.origin],
      // It notes its port in the home folder.
      { HOME: testInfo.outputPath(), USERPROFILE: testInfo.outputPath() },
    )
    await page.context().addCookies([{ name: 'user', value: 'ines', url: site.origin }])
    await page.goto(`${site.origin}/?port=${port}`)

    const names = async () => (await client.listTools()).tools.map(({ name }) => name)
    async function call(name, input = {}) {
      await expect.poll(names).toContain(name)
      const { content } = await client.callTool({ name, arguments: input })
      return JSON.parse(content[0].text)
    }
    expect(await call('open_order')).toEqual({ ok: true })
    await provide({ call, refunds })
    await page.close()
    await client.close()
    site.close()
  },
})

test.use({ launchOptions: launchOptions({ webmcp: false }) })

test('a commit through the relay waits for the person, and runs in their session', async ({
  page,
  shop,
}) => {
  const refunding = shop.call('refund_order', { euros: 12 })
  await expect(page.getByRole('dialog')).toContainText('Refund €12?')
  expect(shop.refunds).toEqual([])
  await answerConfirmation(page, 'Confirm')
  expect(await refunding).toEqual({ refundId: 1 })
  expect(shop.refunds).toEqual([['user=ines', '/refunds/12']])
})

test('an unanswered confirmation closes before the relay gives up', async ({ page, shop }) => {
  const refunding = shop.call('refund_order', { euros: 12 })
  await expect(page.getByRole('dialog')).toBeVisible()
  expect(await refunding).toMatchObject({ ok: false, code: 'cancelled' })
  await expect(page.getByRole('dialog')).toBeHidden()
  expect(shop.refunds).toEqual([])
})

test('the docs show the code that runs here', () => {
  expect(read('../../../docs/reference/bridges.md')).toContain(read('connectRelay.ts'))
})
