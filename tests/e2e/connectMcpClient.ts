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

/** A real MCP client, connected to the server that Node starts with `args`. */
export async function startMcpServer(args: string[], env: Record<string, string>) {
  const client = new Client({ name: 'toolmount-tests', version: '0.0.0' })
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env, stderr: 'ignore' }),
  )
  return client
}

/** chrome-devtools-mcp, with its reports to the outside switched off. */
export const startDevtoolsMcp = (flags: string[]) =>
  startMcpServer([server, ...flags, '--no-usage-statistics', '--no-performance-crux'], {
    CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1',
  })

/** chrome-devtools-mcp, attached to the browser that `flags` name. It answers one call at a time. */
export async function attachDevtoolsMcp(flags: string[]) {
  const client = await startDevtoolsMcp([
    ...flags,
    '--categoryExperimentalWebmcp',
    '--experimentalStructuredContent',
  ])

  async function send(name: string, args: Record<string, unknown> = {}) {
    const result = await client.callTool({ name, arguments: args })
    expect(result.isError, JSON.stringify(result.content)).toBeFalsy()
    return result.structuredContent
  }

  function agentIn(pageId: number) {
    async function names(): Promise<string[]> {
      const { webmcpTools = [] } = await send('list_webmcp_tools', { pageId })
      return webmcpTools.map((tool) => tool.name).sort()
    }

    return {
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
    }
  }

  return { send, agentIn, close: () => client.close() }
}

/** Chromium with native WebMCP, which a debugger can reach on `port`. */
export function launchDebuggable(port: number, profile = '') {
  const options = launchOptions()
  return chromium.launchPersistentContext(profile, {
    ...options,
    args: [...options.args, `--remote-debugging-port=${port}`],
  })
}

/** An MCP client that opens `url` through chrome-devtools-mcp. `page` is that tab, for the person. */
export async function connectMcpClient(url: string) {
  const port = await freePort()
  const browser = await launchDebuggable(port)
  const bridge = await attachDevtoolsMcp([`--browserUrl=http://127.0.0.1:${port}`])
  const [page, { pages }] = await Promise.all([
    browser.waitForEvent('page'),
    bridge.send('new_page', { url }),
  ])

  return {
    page,
    ...bridge.agentIn(pages.find((tab) => tab.selected).id),
    async close() {
      await bridge.close()
      await browser.close()
    },
  }
}
