import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js'
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { renderHook } from '@testing-library/react'
import { useMcpTools } from '@toolmount/react'
import { createTestAgent } from '@toolmount/testing'
import { expect, onTestFinished, test, vi } from 'vitest'
import * as z from 'zod'

async function connect() {
  const server = new McpServer({ name: 'shop', version: '1' })
  server.registerTool('ship_order', { inputSchema: { orderId: z.string() } }, () => ({
    content: [],
  }))
  const client = new Client({ name: 'page', version: '1' })
  const [near, far] = InMemoryTransport.createLinkedPair()
  await Promise.all([server.connect(far), client.connect(near)])
  onTestFinished(() => client.close())
  return client
}

test.each([
  ['tool', { ship_ordre: {} }, 'has no tool "ship_ordre"'],
  ['bound argument', { ship_order: { bind: { order: 'A1' } } }, 'has no argument "order" to bind'],
])('a misspelt %s warns in development', async (_, tools, words) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const client = await connect()
  const agent = createTestAgent()
  const { unmount } = renderHook(() => useMcpTools({ client, tools }))
  onTestFinished(() => {
    unmount()
    agent.dispose()
  })
  await expect.poll(() => warn.mock.calls).toEqual([[expect.stringContaining(words)]])
})
