import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { chromium, expect } from '@playwright/test'
import { fileURLToPath } from 'node:url'
import { launchOptions } from '../../scripts/browser.js'
import { freePort } from './freePort.js'
import { toolResult } from './toolResult.js'

const server = fileURLToPath(
  new URL('../../node_modules/.bin/chrome-devtools-mcp', import.meta.url),
)

/**
 * A real MCP client that opens `url` through chrome-devtools-mcp. `page` is the same tab, for the
 * person's part. The server answers one call at a time.
 */
export async function connectMcpClient(url: string) {
  const port = await freePort()
  const options = launchOptions()
  const browser = await chromium.launchPersistentContext('', {
    ...options,
    args: [...options.args, `--remote-debugging-port=${port}`],
  })
  const client = new Client({ name: 'toolmount-tests', version: '0.0.0' })
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [
        server,
        `--browserUrl=http://127.0.0.1:${port}`,
        '--categoryExperimentalWebmcp',
        '--experimentalStructuredContent',
        '--no-usage-statistics',
        '--no-performance-crux',
      ],
      env: { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' },
      stderr: 'ignore',
    }),
  )

  async function send(name: string, args: Record<string, unknown>) {
    const result = await client.callTool({ name, arguments: args })
    expect(result.isError, JSON.stringify(result.content)).toBeFalsy()
    return result.structuredContent
  }

  const [page, { pages }] = await Promise.all([
    browser.waitForEvent('page'),
    send('new_page', { url }),
  ])
  const pageId = pages.find((tab) => tab.selected).id

  async function names(): Promise<string[]> {
    const { webmcpTools = [] } = await send('list_webmcp_tools', { pageId })
    return webmcpTools.map((tool) => tool.name).sort()
  }

  return {
    page,
    names,
    waitFor: (name: string) => expect.poll(names).toContain(name),
    async call(toolName: string, input: object = {}) {
      const { message } = await send('execute_webmcp_tool', {
        pageId,
        toolName,
        input: JSON.stringify(input),
      })
      return toolResult(JSON.parse(message))
    },
    async close() {
      await client.close()
      await browser.close()
    },
  }
}
