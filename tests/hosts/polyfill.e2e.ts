// The current draft, which Chrome 160 follows, as `@w3c/webmcp-polyfill` has it.
import { expect } from '@playwright/test'
import { launchOptions } from '../../scripts/browser.js'
import { addFrame, listedIn, polyfillScript, statusIn, test } from './siteTest.js'

test.use({ launchOptions: launchOptions({ webmcp: false }) })
test.beforeEach(({ page }) => page.addInitScript(`if (window === top) { ${polyfillScript} }`))

/** A frame gets its polyfill once it has loaded. As an init script, it often misses the page's. */
async function registerOnceLoaded(frame, name, options = {}) {
  await frame.evaluate(polyfillScript)
  await expect.poll(() => statusIn(frame)).toMatchObject({ registered: true })
  await frame.evaluate(
    ([name, options]) =>
      document.modelContext.registerTool(
        { name, description: 'Edits.', execute: () => 1 },
        options,
      ),
    [name, options],
  )
}

for (const binding of ['React', 'Vue']) {
  test(`${binding}: a frame's tool is not taken for its namesake in the page`, async ({
    page,
    sites,
  }) => {
    await page.goto(sites.top.url({ binding }))
    const frame = await addFrame(page, sites.top.url({ binding, name: 'framed' }))
    await registerOnceLoaded(frame, 'top')
    const namesakes = () =>
      fixture.tools
        .filter(({ name }) => name === 'top')
        .map((tool) => `${tool.window === window ? 'page' : 'frame'} ${tool.effect}`)
        .sort()
    await expect.poll(() => page.evaluate(namesakes)).toEqual(['frame draft', 'page read'])
    const callInFrame = () => fixture.tools.find(({ effect }) => effect === 'draft').call()
    expect(await page.evaluate(callInFrame)).toBe(1)

    await page.locator('iframe').evaluate((element) => element.remove())
    await expect.poll(() => listedIn(page)).toEqual(['top'])
  })
}

test("a cross-origin frame's tool answers", async ({ page, sites: { top, other } }) => {
  await page.goto(top.url({ fromOrigins: [other.origin] }))
  const exposedTo = [top.origin]
  const frame = await addFrame(page, other.url({ name: 'framed', exposedTo }), 'tools')
  await registerOnceLoaded(frame, 'plain', { exposedTo })
  await expect.poll(() => listedIn(page)).toEqual(['framed', 'plain', 'top'])
  const callFramed = () => fixture.tools.find(({ name }) => name === 'framed').call()
  expect(await page.evaluate(callFramed)).toMatchObject({ ranAt: other.origin })
})

test('a page without origin isolation has tools, and is told so', async ({ page, sites }) => {
  await page.goto(sites.top.url({ headers: { 'Origin-Agent-Cluster': '?0' } }))
  expect(await page.evaluate(() => window.originAgentCluster)).toBe(false)
  await expect.poll(() => statusIn(page)).toEqual({ supported: true, registered: true })
  const diagnosis = await page.evaluate(() => toolmount.diagnoseWebMCP())
  expect(diagnosis).toEqual({ available: true, problems: [] })
})

test.describe('waitForToolsUntil', () => {
  /** The polyfill has no agent to hold back, so this plays one that reads the list when told. */
  function readWhenReady() {
    document.modelContext.waitForToolsUntil = (ready) => {
      window.agent = { isWaiting: true }
      ready.then(async () => {
        const tools = await document.modelContext.getTools()
        window.agent = { saw: tools.map(({ name }) => name) }
      })
    }
  }

  const agentIn = (page) => page.evaluate(() => window.agent)

  test('an agent waits from before the download until the tools are listed', async ({
    page,
    sites,
  }) => {
    await page.addInitScript(readWhenReady)
    let download
    await page.route('**/connect-*.js', (route) => void (download = route))
    await page.goto(sites.top.url(), { waitUntil: 'commit' })
    await expect.poll(() => !!download).toBe(true)
    expect(await agentIn(page)).toEqual({ isWaiting: true })
    await download.continue()
    await expect.poll(() => agentIn(page)).toEqual({ saw: ['top'] })
  })

  test('a failed download ends the wait', async ({ page, sites }) => {
    await page.addInitScript(readWhenReady)
    await page.route('**/connect-*.js', (route) => route.abort())
    await page.goto(sites.top.url())
    await expect.poll(() => agentIn(page)).toEqual({ saw: [] })
  })

  test('a host that throws from it still gets the tools', async ({ page, sites }) => {
    const problems = []
    page.on('pageerror', (error) => problems.push(error))
    await page.addInitScript(() => {
      document.modelContext.waitForToolsUntil = () => {
        throw new DOMException('Not now', 'InvalidStateError')
      }
    })
    await page.goto(sites.top.url())
    await expect.poll(() => statusIn(page)).toEqual({ supported: true, registered: true })
    expect(problems).toEqual([])
  })
})
