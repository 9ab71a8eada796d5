import { expect } from '@playwright/test'
import { readdirSync, readFileSync } from 'node:fs'
import { answerConfirmation } from '../e2e/answerConfirmation.js'
import { scriptedModel } from '../libraries/assistants/aiSdkServer.js'
import { orderTea, resultsSeen, serveShop, test } from '../libraries/assistants/chatTest.js'
import { here, importWithLibraries, librariesFromHere, noFonts } from './thisFolder.js'

function testInterface(shop, stopButton) {
  const prepared = [{ path: '/checkout' }, { draft: { item: 'tea' } }]

  async function say(page, text) {
    // Neither sends while a run is under way.
    await expect(page.getByTestId(stopButton)).toBeDisabled()
    await page.getByRole('textbox').fill(text)
    // Just after the dialog has closed, Enter does not reach the page.
    await expect(page.locator('toolmount-cover')).toHaveCount(0)
    await page.getByRole('textbox').press('Enter')
  }

  test('one prompt navigates, drafts, asks and commits', async ({ page, model }) => {
    model.play(...orderTea, { text: 'Your tea is ordered.' }, { text: 'You are welcome.' })
    await say(page, 'Order tea')
    await answerConfirmation(page, 'Order')
    await expect(page.getByText('Your tea is ordered.')).toBeVisible()
    await say(page, 'Thanks')
    await expect(page.getByText('You are welcome.')).toBeVisible()
    expect(resultsSeen(model)).toMatchObject([...prepared, { number: 1 }])
    expect(model.requests).toHaveLength(5)
    expect(shop.effects).toEqual(['/orders/tea'])
  })

  test('its Stop button closes the request, and the model is told', async ({ page, model }) => {
    model.play(...orderTea, { text: 'Nothing was ordered.' })
    await say(page, 'Order tea')
    await expect(page.locator('dialog[open]')).toBeVisible()
    // The built-in dialog is modal, so no pointer reaches the button.
    await page.getByTestId(stopButton).dispatchEvent('click')
    await expect(page.locator('dialog[open]')).toBeHidden()
    await say(page, 'Never mind')
    await expect(page.getByText('Nothing was ordered.')).toBeVisible()
    expect(resultsSeen(model)).toMatchObject([...prepared, { code: 'cancelled' }])
    expect(model.requests).toHaveLength(4)
    expect(shop.effects).toEqual([])
  })
}

test.describe('assistant-ui', () => {
  let server
  test.beforeAll(async () => {
    server = await importWithLibraries(here('../libraries/assistants/aiSdkServer.ts'))
  })
  const answerChat = (request, shop) => server.throughAiSdk(request, shop)
  testInterface(serveShop(here('./pages/assistantUi.tsx'), answerChat, [librariesFromHere]), 'stop')
})

test.describe('CopilotKit', () => {
  let handle
  test.beforeAll(async () => {
    // The runtime reads this as it loads.
    process.env.COPILOTKIT_TELEMETRY_DISABLED = 'true'
    const { BuiltInAgent, CopilotRuntime, createCopilotRuntimeHandler } =
      await import('@copilotkit/runtime/v2')
    // The runtime is on AI SDK 6.
    const agents = () => ({ default: new BuiltInAgent({ model: scriptedModel(shop.modelUrl) }) })
    const runtime = new CopilotRuntime({ agents })
    handle = createCopilotRuntimeHandler({ runtime, basePath: '/api/copilotkit' })
  })
  const shop = serveShop(here('./pages/copilotKit.tsx'), (request) => handle(request), [
    librariesFromHere,
    noFonts,
  ])
  testInterface(shop, 'copilot-send-button')
})

test('the docs show each recipe as it is tested', () => {
  const page = readFileSync(here('../../docs/reference/chat-libraries.md'), 'utf8')
  for (const file of readdirSync(here('./recipes'))) {
    expect(page).toContain(readFileSync(here(`./recipes/${file}`), 'utf8'))
  }
})
