import { readFileSync } from 'node:fs'
import { findBrowser, launchOptions } from '../../../scripts/browser.js'
import { connectAgent, expect, lintTools, replay, test } from '../src/playwright.js'
import { expectedInScenario, runScenario } from './shop/scenario.js'
import { serveBundle } from '../../../tests/e2e/serveBundle.js'

const journal = readFileSync(new URL('fixtures/journal-v1.json', import.meta.url), 'utf8')

let shop
test.beforeAll(async () => (shop = await serveBundle(new URL('shop/page.tsx', import.meta.url))))
test.afterAll(() => shop.close())

const typeQuantity = (page, text) => page.getByLabel('Quantity').fill(text)
const prepare = async (agent) => ({
  draftId: (await agent.call('prepare_order', { quantity: 2 })).draftId,
})

test('the shared scenario gives what it gives under jsdom', async ({ page, agent }) => {
  await page.goto(shop.origin)
  expect(await runScenario(agent, (text) => typeQuantity(page, text))).toEqual(expectedInScenario)
  expect(lintTools(await agent.list())).toEqual([])
})

test('a journal from jsdom replays, and a changed handler is found', async ({ page, agent }) => {
  const options = {
    agent,
    approve: true,
    // The file stays as it was written, while the wording of failures may improve.
    ignore: ['error', 'issues'],
    onPersonEdit: () => typeQuantity(page, '3'),
  }
  await page.goto(shop.origin)
  expect(await replay(journal, options)).toEqual({ calls: 7 })
  await page.goto(`${shop.origin}?price=5`)
  await expect(replay(journal, options)).rejects.toMatchObject({ index: 5, actual: 15 })
  await page.goto(shop.origin)
  await expect(replay(journal, { ...options, approve: undefined })).rejects.toThrow('approve: true')
  await expect(page.getByRole('status')).toHaveText('0 sold')
})

test('a cancel closes the dialog, and a reload ends a pending call', async ({ page, agent }) => {
  await page.goto(shop.origin)
  const input = await prepare(agent)
  const controller = new AbortController()
  const cancelled = agent.call('place_order', input, { signal: controller.signal })
  await agent.confirmation()
  controller.abort()
  expect(await cancelled).toMatchObject({ code: 'cancelled' })
  await expect(page.getByRole('dialog')).toBeHidden()

  const left = agent.call('place_order', input).catch(({ message }) => message)
  await agent.confirmation()
  await page.reload()
  expect(await left).toContain('left before "place_order" answered')
  expect((await agent.list()).map(({ name }) => name)).toEqual(expectedInScenario.names)
})

test('confirmation() shows the answer of a call that never asked', async ({ page, agent }) => {
  await page.goto(shop.origin)
  await prepare(agent)
  void agent.call('place_order', { draftId: 'old' })
  await expect(agent.approve()).rejects.toThrow(/already answered .*"stale"/)
})

test('the fixture switches WebMCP on and keeps the launch options', ({ launchOptions }) => {
  expect(launchOptions.executablePath).toBe(findBrowser())
  expect(launchOptions.args.at(-1)).toBe('--enable-features=WebMCP,WebMCP')
})

test('without WebMCP the fixture says so, and the test agent works', async ({ playwright }) => {
  const browser = await playwright.chromium.launch(launchOptions({ webmcp: false }))
  try {
    const page = await browser.newPage()
    await page.goto(shop.origin)
    await expect((await connectAgent(page)).list()).rejects.toThrow('has no WebMCP')
    const placed = await page.evaluate(async () => {
      const agent = window.createTestAgent()
      const { draftId } = await agent.call('prepare_order', { quantity: 2 })
      return (await Promise.all([agent.call('place_order', { draftId }), agent.approve()]))[0]
    })
    expect(placed).toEqual({ lines: [{ quantity: 2, total: 8 }] })
  } finally {
    await browser.close()
  }
})

test('the list at the last answer lacks a tool that came late', async ({ page, agent }) => {
  await page.goto(shop.origin)
  expect(() => agent.listAtLastAnswer()).toThrow('No call has answered')
  await prepare(agent)
  await page.evaluate(() =>
    document.modelContext.registerTool({ name: 'late', description: 'Late.', execute() {} }),
  )
  await agent.waitFor('late')
  const names = agent.listAtLastAnswer().map(({ name }) => name)
  expect(names).toEqual(['get_page_context', 'get_product', 'place_order', 'prepare_order'])
})

const namesOf = (tools) => tools.map(({ name }) => name)
const browserNames = (page) =>
  page.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name))

/** Adds tools, each in a change of its own. */
async function addTools(page, agent, count) {
  for (let index = 0; index < count; index++) {
    await page.evaluate((name) => void window.declare(name), `get_${index}`)
    expect(await agent.call(`get_${index}`)).toEqual({ name: `get_${index}` })
  }
}

test('the shared scenario gives the same through the fixed tools', async ({ page, agent }) => {
  await page.goto(`${shop.origin}?changes=0`)
  expect(await runScenario(agent, (text) => typeQuantity(page, text))).toEqual(expectedInScenario)
  expect(namesOf(agent.listAtLastAnswer())).toEqual(namesOf(await agent.list()))
  expect(await browserNames(page)).toContain('run_commit_tool')
})

test('of more tools than one answer has, none is dropped in silence', async ({ page, agent }) => {
  const declareUpTo = (from, to) =>
    page.evaluate(
      ([from, to]) => {
        for (let index = from; index < to; index++) window.declare(`get_${index}`)
      },
      [from, to],
    )
  await page.goto(`${shop.origin}?changes=0`)
  const { length } = await agent.list()
  await declareUpTo(0, 300)
  expect(await agent.list()).toHaveLength(length + 300)
  await declareUpTo(300, 2000)
  expect(await agent.call('get_1999')).toEqual({ name: 'get_1999' })
  await expect(agent.list()).rejects.toThrow('more tools than')
  expect(() => agent.listAtLastAnswer()).toThrow('more tools than')
})

test('hostLimits fails the step that passes a limit, and a reload does not undo it', async ({
  page,
}) => {
  const agent = await connectAgent(page, { hostLimits: { changes: 3 } })
  await page.goto(shop.origin)
  await agent.list()
  await expect(addTools(page, agent, 5)).rejects.toThrow('4 changes, where the limit is 3')
  await page.reload()
  await expect(agent.dispose()).rejects.toThrow('4 changes')
  await expect(connectAgent(page, { hostLimits: true })).rejects.toThrow('before the page')
})

test.describe('with the option hostLimits', () => {
  test.use({ hostLimits: true })

  test('a page under limitToolList passes, and is called in either form', async ({
    page,
    agent,
  }) => {
    await page.goto(`${shop.origin}?changes=10`)
    await addTools(page, agent, 15)
    expect(await browserNames(page)).toHaveLength(4)
  })
})

for (const [form, query] of [
  ['the tools themselves', ''],
  ['the fixed tools', '?changes=0'],
  ['the fixed tools, which take over meanwhile', '?changes=1'],
]) {
  test(`call() follows pending to the outcome, with ${form}`, async ({ page, agent }) => {
    await page.clock.install()
    await page.goto(shop.origin + query)
    const placing = agent.call('place_order', await prepare(agent))
    await agent.confirmation()
    await page.clock.fastForward(25_000)
    await agent.waitFor('wait_for_outcome')
    await page.clock.fastForward(25_000)
    await agent.approve()
    expect(await placing).toEqual({ lines: [{ quantity: 2, total: 8 }] })
    await expect(page.getByRole('status')).toHaveText('2 sold')
    expect((await browserNames(page)).includes('run_read_tool')).toBe(!!query)
  })
}
