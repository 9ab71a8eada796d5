import { expect } from '@playwright/test'
import { toolDefinition } from '@tanstack/ai'
import { openaiCompatibleText } from '@tanstack/ai-openai/compatible'
import { readdirSync, readFileSync } from 'node:fs'
import { z } from 'zod'
import { answerConfirmation } from '../../e2e/answerConfirmation.js'
import { act, expectChat, testAdapter } from './adapter.suite.js'
import * as agUi from './agUiServer.js'
import { scriptedModel, throughAiSdk } from './aiSdkServer.js'
import { orderTea, resultsSeen, serveShop, test } from './chatTest.js'
import * as tanStack from './recipes/tanStackServer.js'

const here = (path) => new URL(path, import.meta.url)

function throughTanStack(request, { modelUrl: baseURL, ownTools }) {
  const settings = { baseURL, apiKey: 'none', strictFallbackWarning: false }
  const tools = ownTools.map(({ execute, ...tool }) =>
    toolDefinition({ ...tool, inputSchema: z.object({}) }).server(execute),
  )
  return tanStack.answerChat(request, openaiCompatibleText('scripted', settings), tools)
}

test.describe('AI SDK 6 in React', () => {
  testAdapter(serveShop(here('./pages/aiSdkReact.ts'), throughAiSdk))
})

test.describe('AI SDK 6 in Vue', () => {
  testAdapter(serveShop(here('./pages/aiSdkVue.ts'), throughAiSdk))
})

test.describe('TanStack AI', () => {
  testAdapter(serveShop(here('./pages/tanStack.ts'), throughTanStack))
})

test.describe('AG-UI', () => {
  const shop = serveShop(here('./pages/agUi.ts'), (request) =>
    agUi.answerChat(request, scriptedModel(shop.modelUrl), shop),
  )
  testAdapter(shop)

  for (const placeholder of ['event', 'snapshot']) {
    test(`the real result replaces a placeholder in the server’s ${placeholder}`, async ({
      page,
      model,
    }) => {
      shop.placeholder = placeholder
      model.play(...orderTea, { text: 'Ordered.' })
      await act(page, 'send', 'Order tea')
      await answerConfirmation(page, 'Order')
      await expectChat(page, 'Order tea', 'Ordered.')
      expect(resultsSeen(model)).toMatchObject([
        { path: '/checkout' },
        { draft: {} },
        { number: 1 },
      ])
      expect(await page.evaluate(() => sessionStorage.chat)).not.toContain('Forwarded')
    })
  }
})

test('the scripted model refuses what the providers refuse', async ({ model }) => {
  const list = { type: 'object', properties: { list: { type: 'array' } } }
  const statuses = []
  model.play({ text: 'Fine.' })
  for (const tool of [
    { name: 'a.b', parameters: { type: 'object' } },
    { name: 'a', parameters: { type: 'object', anyOf: [] } },
    { name: 'a', parameters: list },
    ...[{ enum: [''] }, { exclusiveMinimum: 0 }, { pattern: '(?!x)' }].map((a) => ({
      name: 'a',
      parameters: { type: 'object', properties: { a } },
    })),
    { name: 'a', parameters: { type: 'object' } },
  ]) {
    const body = JSON.stringify({ messages: [], tools: [{ function: tool }] })
    statuses.push((await fetch(model.url, { method: 'POST', body })).status)
  }
  expect(statuses).toEqual([400, 400, 400, 400, 400, 400, 200])
})

test('the guide shows each recipe as it is tested', () => {
  const guide = readFileSync(here('../../../docs/reference/chat-libraries.md'), 'utf8')
  for (const file of readdirSync(here('./recipes'))) {
    expect(guide).toContain(readFileSync(here(`./recipes/${file}`), 'utf8'))
  }
})
