import { createOpenAICompatible } from '@ai-sdk/openai-compatible'
import { getRequestListener } from '@hono/node-server'
import { test as base, expect } from '@playwright/test'
import { openaiCompatibleText } from '@tanstack/ai-openai/compatible'
import { readdirSync, readFileSync } from 'node:fs'
import { launchOptions } from '../../../scripts/browser.js'
import { answerConfirmation } from '../../e2e/answerConfirmation.js'
import { serveBundle } from '../../e2e/serveBundle.js'
import { startScriptedModel } from '../../e2e/startScriptedModel.js'
import * as agUi from './agUiServer.js'
import * as aiSdk from './recipes/aiSdkServer.js'
import * as tanStack from './recipes/tanStackServer.js'

const here = (path) => new URL(path, import.meta.url)
const sdkModel = (baseURL) => createOpenAICompatible({ name: 'scripted', baseURL })('scripted')
const throughAiSdk = (request, url, timeout) => aiSdk.answerChat(request, sdkModel(url), timeout)

const servers = {
  aiSdkReact: throughAiSdk,
  aiSdkVue: throughAiSdk,
  tanStack: (request, baseURL, timeout) =>
    tanStack.answerChat(
      request,
      openaiCompatibleText('scripted', { baseURL, apiKey: 'none', strictFallbackWarning: false }),
      timeout,
    ),
  agUi: (request, url, timeout) => agUi.answerChat(request, sdkModel(url), timeout),
}

/** What a model does for "Order tea", up to the confirmation. */
const orderTea = [
  { call: { id: 'call_1', name: 'open_page', input: { path: '/checkout' } } },
  { call: { id: 'call_2', name: 'prepare_order', input: { item: 'tea' } } },
  ({ draftId }) => ({ call: { id: 'call_3', name: 'place_order', input: { draftId } } }),
]

const test = base.extend({
  launchOptions: [launchOptions({ webmcp: false }), { scope: 'worker' }],
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here
  async model({}, use) {
    const model = await startScriptedModel()
    await use(model)
    model.close()
  },
})

const button = (page, name) => page.getByRole('button', { name, includeHidden: true })
const lines = (page) => page.getByRole('listitem')

async function say(page, text) {
  await page.getByLabel('Message').fill(text)
  await button(page, 'Send').click()
}

for (const [recipe, answerChat] of Object.entries(servers)) {
  test.describe(recipe, () => {
    let site, orders, modelUrl, timeout

    test.beforeAll(async () => {
      const chat = getRequestListener((request) => answerChat(request, modelUrl, timeout), {
        overrideGlobalObjects: false,
      })
      site = await serveBundle(here(`./pages/${recipe}.ts`), {
        onRequest(request, response) {
          if (request.url === '/api/chat') return chat(request, response)
          if (request.method !== 'POST') return false
          return response.end(JSON.stringify({ orderId: orders.push(request.url) }))
        },
      })
    })
    test.afterAll(() => site.close())
    test.beforeEach(async ({ page, model }) => {
      orders = []
      modelUrl = model.url
      timeout = 60_000
      await page.goto(site.origin)
      expect(await page.evaluate(() => document.modelContext)).toBeUndefined()
    })

    test('one prompt navigates, drafts, asks and commits, and nothing runs twice', async ({
      page,
      model,
    }) => {
      model.play(...orderTea, { text: 'Your tea is ordered.' })
      await say(page, 'Order tea')
      await expect(page.getByRole('dialog')).toContainText('Order tea?')
      await page.evaluate(() => window.rerender())
      const everywhere = ['open_page', expect.stringMatching(/^shop_search_/)]
      expect(model.requests.map(({ tools }) => tools.toSorted())).toEqual([
        everywhere,
        [everywhere[0], 'place_order', 'prepare_order', everywhere[1]],
        [everywhere[0], 'place_order', 'prepare_order', everywhere[1]],
      ])
      expect(orders).toEqual([])

      await answerConfirmation(page, 'Order')
      await expect(lines(page)).toHaveText(['Order tea', 'Your tea is ordered.'])
      expect(model.requests.map(({ result }) => result).slice(3)).toEqual([{ orderId: 1 }])
      expect(orders).toEqual(['/orders/tea'])
    })

    test('a model that numbers every call `call_0` gets each call’s own answer', async ({
      page,
      model,
    }) => {
      const call = (name, input) => ({ call: { id: 'call_0', name, input } })
      const order = [
        call('prepare_order', { item: 'tea' }),
        ({ draftId }) => call('place_order', { draftId }),
        { text: 'Ordered.' },
      ]
      const resultsSeen = () =>
        model.requests
          .at(-1)
          .messages.filter(({ role }) => role === 'tool')
          .map(({ content }) => JSON.parse(content))
      const drafted = { draft: { item: 'tea' } }

      model.play(call('open_page', { path: '/checkout' }), ...order)
      await say(page, 'Order tea')
      await answerConfirmation(page, 'Order')
      await expect(lines(page)).toHaveText(['Order tea', 'Ordered.'])

      model.play(...order)
      await say(page, 'Again')
      await answerConfirmation(page, 'Order')
      await expect(lines(page)).toHaveText(['Order tea', 'Ordered.', 'Again', 'Ordered.'])
      const first = [{ path: '/checkout' }, drafted, { orderId: 1 }]
      expect(resultsSeen()).toMatchObject([...first, drafted, { orderId: 2 }])

      // The chat forgets the second order's calls, as a new one would, and the agent lives on.
      model.play(...order)
      await button(page, 'Regenerate').click()
      await answerConfirmation(page, 'Order')
      await expect.poll(() => model.requests.at(-1).result).toEqual({ orderId: 3 })
    })

    test('Stop closes the confirmation, and the chat goes on', async ({ page, model }) => {
      model.play(...orderTea, { text: 'Nothing was ordered.' })
      await say(page, 'Order tea')
      await expect(page.getByRole('dialog')).toBeVisible()
      // The built-in dialog is modal, so no pointer reaches the button.
      await button(page, 'Stop').dispatchEvent('click')
      await expect(page.getByRole('dialog')).toBeHidden()

      await say(page, 'Never mind')
      await expect(lines(page)).toHaveText(['Order tea', 'Never mind', 'Nothing was ordered.'])
      expect(model.requests).toHaveLength(4)
      expect(orders).toEqual([])
    })

    for (const [fault, step, kept] of [
      ['fails', 'fail', []],
      ['hangs', 'hang', []],
      ['hangs in mid-answer', { text: 'Let me see', end: 'hang' }, ['Let me see']],
    ]) {
      test(`a model server that ${fault} gives a message and loses no text`, async ({
        page,
        model,
      }) => {
        if (step !== 'fail') timeout = 3000
        model.play(step)
        await say(page, 'Order tea')
        await expect(page.getByRole('alert')).toHaveText(/\w/)
        await expect(lines(page)).toHaveText(['Order tea', ...kept])

        timeout = 60_000
        model.play({ text: 'Back again.' })
        await say(page, 'Hello?')
        await expect(lines(page)).toHaveText(['Order tea', ...kept, 'Hello?', 'Back again.'])
        expect(JSON.stringify(model.requests.at(-1).messages)).toContain('Order tea')
      })
    }
  })
}

test('the scripted model refuses what the providers refuse', async ({ model }) => {
  const list = { type: 'object', properties: { list: { type: 'array' } } }
  const statuses = []
  model.play({ text: 'Fine.' })
  for (const tool of [
    { name: 'a.b', parameters: { type: 'object' } },
    { name: 'a', parameters: { type: 'object', anyOf: [] } },
    { name: 'a', parameters: list },
    { name: 'a', parameters: { type: 'object' } },
  ]) {
    const body = JSON.stringify({ messages: [], tools: [{ function: tool }] })
    statuses.push((await fetch(model.url, { method: 'POST', body })).status)
  }
  expect(statuses).toEqual([400, 400, 400, 200])
})

test('the guide shows each recipe as it is tested', () => {
  const guide = readFileSync(here('../../../docs/reference/chat-libraries.md'), 'utf8')
  for (const file of readdirSync(here('./recipes'))) {
    expect(guide).toContain(readFileSync(here(`./recipes/${file}`), 'utf8'))
  }
})
