import { getRequestListener } from '@hono/node-server'
import { test as base, expect } from '@playwright/test'
import { launchOptions } from '../../../scripts/browser.js'
import { serveBundle } from '../../e2e/serveBundle.js'
import { startScriptedModel } from '../../e2e/startScriptedModel.js'

export const test = base.extend({
  launchOptions: [launchOptions({ webmcp: false }), { scope: 'worker' }],
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here
  async model({}, use) {
    const model = await startScriptedModel()
    await use(model)
    model.close()
  },
})

export const call = (name, input, id = 'call_0') => ({ call: { id, name, input } })

/** What a model does for "Order tea", up to the confirmation. It numbers every call `call_0`. */
export const orderTea = [
  call('open_page', { path: '/checkout' }),
  call('prepare_order', { item: 'tea' }),
  ({ draftId }) => call('place_order', { draftId }),
]

/** The result of each call in the model's latest request, found by its id as a provider finds it. */
export function resultsSeen({ requests }) {
  const { messages } = requests.at(-1)
  return messages
    .flatMap(({ tool_calls }) => tool_calls ?? [])
    .map(({ id }) => {
      const results = messages.filter(({ tool_call_id }) => tool_call_id === id)
      expect(results, `results for ${id}`).toHaveLength(1)
      const [{ content }] = results
      return content.startsWith('{') ? JSON.parse(content) : content
    })
}

/**
 * Serves the page `entry` to the tests around it, with `answerChat(request, shop)` under `/api/`.
 * `shop.effects` lists all that has run, and an order is answered once `shop.gate` has resolved.
 */
export function serveShop(entry, answerChat, plugins) {
  const shop = {}
  let site
  const ownTool = (name, needsApproval) => ({
    name,
    description: name,
    needsApproval,
    execute: () => ({ number: shop.effects.push(name) }),
  })

  test.beforeAll(async () => {
    const chat = getRequestListener((request) => answerChat(request, shop), {
      overrideGlobalObjects: false,
    })
    site = await serveBundle(entry, {
      plugins,
      onRequest(request, response) {
        if (request.url.startsWith('/api/')) return chat(request, response)
        if (request.method !== 'POST') return false
        const number = shop.effects.push(request.url)
        const gate = request.url.startsWith('/orders/') ? shop.gate : undefined
        return Promise.resolve(gate).then(() => response.end(JSON.stringify({ number })))
      },
    })
  })
  test.afterAll(() => site.close())
  test.beforeEach(async ({ page, model }) => {
    Object.assign(shop, {
      modelUrl: model.url,
      effects: [],
      gate: undefined,
      placeholder: undefined,
      ownTools: [ownTool('check_stock', false), ownTool('close_account', true)],
    })
    // Some chat interfaces fetch fonts and news, or report their use.
    await page.route(
      ({ origin }) => origin !== site.origin,
      (route) => route.abort(),
    )
    await page.goto(site.origin)
    expect(await page.evaluate(() => document.modelContext)).toBeUndefined()
  })
  return shop
}
