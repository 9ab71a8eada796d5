import { expect, test } from 'vitest'
import './agent.suite.js'
import { openShop } from './shop/openShop.js'
import { startAgent } from './startAgent.js'

test("the browser keeps its tools, and the agent answers for the browser's calls too", async () => {
  const agent = startAgent()
  openShop()
  const input = { draftId: (await agent.call('prepare_order', { quantity: 1 })).draftId }
  const { modelContext } = document
  const find = async () => (await modelContext.getTools()).find((t) => t.name === 'place_order')
  await expect.poll(find).toBeDefined()
  const placing = modelContext.executeTool(await find(), input)
  await agent.approve()
  expect(JSON.parse(await placing)).toEqual({ lines: [{ quantity: 1, total: 4 }] })
})
