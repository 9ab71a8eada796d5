// What a production build downloads for drafts and forms, and what works without it.
import { expect, test } from '@playwright/test'
import { connectCdpAgent } from '../e2e/connectCdpAgent.js'
import { serveBundle } from '../e2e/serveBundle.js'

let server
test.beforeAll(async () => {
  server = await serveBundle(new URL('agentHalves.page.ts', import.meta.url))
})
test.afterAll(() => server.close())

/** The bundler names each dynamic import after its file, and the code that they share `chunk`. */
const lazyName = (url) => /\/(?!chunk)(\w+)-\w+\.js$/.exec(url)?.[1]
const HALVES = ['FormForAgents', 'draftForAgents']
const ALL_TOOLS = [
  'book',
  'declared',
  'open_page',
  'prepare_model',
  'prepare_own',
  'read',
  'send_model',
  'send_own',
]

/** Passes each request for lazy code to `handle`, and returns the names that were asked for. */
async function onLazyCode(page, handle) {
  const asked = new Set()
  await page.route(
    (url) => !!lazyName(url.href),
    (route) => {
      const name = lazyName(route.request().url())
      asked.add(name)
      return handle(route, name)
    },
  )
  return () => [...asked].sort()
}

const refuseHalves = (page) =>
  onLazyCode(page, (route, name) => (HALVES.includes(name) ? route.abort() : route.continue()))

const removeWebMCP = (page) =>
  page.addInitScript(() => {
    for (const holder of [document, navigator]) {
      Object.defineProperty(holder, 'modelContext', { value: undefined, configurable: true })
    }
  })

const runs = (page) => page.evaluate(() => window.app.runs)
const setApp = (page, state) => page.evaluate((state) => Object.assign(window.app, state), state)

for (const binding of ['React', 'Vue']) {
  async function open(page) {
    await page.goto(`${server.origin}/orders/7?binding=${binding}`)
    await page.locator('#book').waitFor()
  }

  for (const hasWebMCP of [true, false]) {
    test.describe(`${binding}, ${hasWebMCP ? 'all lazy code refused' : 'no WebMCP @full'}`, () => {
      let asked
      test.beforeEach(async ({ page }) => {
        if (!hasWebMCP) await removeWebMCP(page)
        asked = await onLazyCode(page, (route) => route.abort())
        await open(page)
      })
      test.afterEach(() =>
        expect(asked()).toEqual(hasWebMCP ? [HALVES[0], 'connect', HALVES[1]] : []),
      )

      for (const kind of ['own', 'model']) {
        test(`the ${kind} draft validates, authorizes and runs once with its key`, async ({
          page,
        }) => {
          const pressTwice = (amount) =>
            page.evaluate(
              async ([kind, amount]) => {
                const { edit, commit } = window.app.drafts[kind]
                edit({ amount })
                const outcomes = await Promise.all([commit(), commit()])
                return [...new Set(outcomes.map(({ code, value }) => code ?? value))]
              },
              [kind, amount],
            )
          expect(await pressTwice(0)).toEqual(['invalid_input'])
          expect(await pressTwice(100)).toEqual(['forbidden'])
          expect(await runs(page)).toEqual([])

          await setApp(page, { fails: true })
          expect(await pressTwice(5)).toEqual(['outcome_unknown'])
          const [first] = await runs(page)
          expect(first).toEqual({ input: { amount: 5 }, key: expect.any(String), order: '7' })

          await open(page)
          expect(await pressTwice(5)).toEqual(['saved'])
          expect(await pressTwice(6)).toEqual(['saved'])
          const [retry, next, ...others] = await runs(page)
          expect([retry, others]).toEqual([first, []])
          expect(next.key).not.toBe(first.key)
        })
      }

      test('a draft goes with its record', async ({ page }) => {
        const outcome = await page.evaluate(() => {
          window.app.drafts.own.edit({ amount: 5 })
          history.pushState(null, '', '/orders/8')
          return window.app.drafts.own.commit()
        })
        expect(outcome).toMatchObject({ code: 'unavailable' })
      })

      for (const form of ['book', 'declared']) {
        test(`the form "${form}" validates and runs once with its key`, async ({ page }) => {
          async function pressTwice(guests) {
            await page.evaluate(() => {
              window.app.gate = new Promise((resolve) => (window.app.open = resolve))
            })
            await page.locator(`#${form} input`).fill(guests)
            await page.locator(`#${form} button`).dblclick()
            await page.evaluate(() => window.app.open())
          }
          await pressTwice('0')
          expect(await runs(page)).toEqual([])

          await setApp(page, { fails: true })
          await pressTwice('2')
          const [first, ...others] = await runs(page)
          expect([first.input, others]).toEqual([{ guests: 2 }, []])

          await open(page)
          await pressTwice('2')
          await pressTwice('2')
          const [retry, next] = await runs(page)
          expect(retry).toEqual(first)
          expect(next.key).not.toBe(first.key)
        })
      }
    })
  }

  test.describe(binding, () => {
    for (const isLate of [false, true]) {
      test(`each half is fetched beside the code of ${isLate ? 'a late' : 'the'} host`, async ({
        page,
      }) => {
        const agent = await connectCdpAgent(page)
        const held = []
        const asked = await onLazyCode(page, (route) => void held.push(route))
        if (isLate) await removeWebMCP(page)
        await open(page)
        await page.evaluate(() => delete document.modelContext)
        await expect.poll(asked).toEqual([HALVES[0], 'connect', HALVES[1]])
        await Promise.all(held.map((route) => route.continue()))
        await page.unrouteAll()
        await expect.poll(agent.names).toEqual(ALL_TOOLS)
      })
    }

    test('a half that fails is logged once and tried again, and its tools wait', async ({
      page,
    }) => {
      const agent = await connectCdpAgent(page)
      const logged = []
      page.on('console', (message) => /^\[toolmount]/.test(message.text()) && logged.push(message))
      let failures = 0
      page.on('requestfailed', () => failures++)
      await refuseHalves(page)
      await open(page)
      await expect.poll(() => failures).toBeGreaterThanOrEqual(2 * HALVES.length)
      await expect.poll(agent.names).toEqual(['open_page', 'read'])
      expect(await agent.call('read')).toEqual({ rows: 1 })

      await page.unrouteAll()
      await expect.poll(agent.names).toEqual(ALL_TOOLS)
      expect(await agent.call('prepare_own', { amount: 5 })).toMatchObject({
        status: 'draft_ready',
      })
      expect(logged).toHaveLength(HALVES.length)
    })

    test('what the person types before a half has loaded is kept', async ({ page }) => {
      const agent = await connectCdpAgent(page)
      await refuseHalves(page)
      await open(page)
      await page.locator('#book input').fill('3')
      await agent.waitFor('open_page')
      expect(await agent.call('open_page', { path: '/help' })).toMatchObject({ code: 'conflict' })

      await page.unrouteAll()
      await agent.waitFor('book')
      expect(await agent.call('book', { guests: 4 })).toMatchObject({
        code: 'conflict',
        draft: { guests: 3 },
      })
    })

    /** Holds the code for calls back, and resolves with its request once a tool is listed. */
    async function listWithoutCallFlow(page, agent) {
      const held = []
      await onLazyCode(page, (route, name) =>
        name === 'callFlow' ? held.push(route) : route.continue(),
      )
      await open(page)
      await agent.waitFor('read')
      await expect.poll(() => held).toHaveLength(1)
      return held[0]
    }

    /** Resolves once the call has reached the page. `window.answer` is its answer. */
    const startRead = (page) =>
      page.evaluate(async () => {
        const { modelContext } = document
        const tool = (await modelContext.getTools()).find(({ name }) => name === 'read')
        const arrived = new Promise((resolve) =>
          modelContext.addEventListener('toolactivated', resolve),
        )
        window.answer = modelContext.executeTool(tool, {}).then(JSON.parse)
        await arrived
      })

    test('a call that comes before the code for calls waits for it', async ({ page }) => {
      const download = await listWithoutCallFlow(page, await connectCdpAgent(page))
      await startRead(page)
      await download.continue()
      expect(await page.evaluate(() => window.answer)).toEqual({ rows: 1 })
    })

    test('such a call does not run on a page that came meanwhile', async ({ page }) => {
      const download = await listWithoutCallFlow(page, await connectCdpAgent(page))
      await startRead(page)
      await page.evaluate(() => history.pushState(null, '', '/orders/8'))
      await download.continue()
      expect(await page.evaluate(() => window.answer)).toMatchObject({ code: 'cancelled' })
    })

    test('if that code fails to load the call says so, and the next fetches it', async ({
      page,
    }) => {
      const agent = await connectCdpAgent(page)
      await onLazyCode(page, (route, name) =>
        name === 'callFlow' ? route.abort() : route.continue(),
      )
      await open(page)
      await agent.waitFor('read')
      expect(await agent.call('read')).toMatchObject({ code: 'unavailable' })
      await page.unrouteAll()
      expect(await agent.call('read')).toEqual({ rows: 1 })
    })

    test("a page agent's first list waits for the halves", async ({ page }) => {
      await removeWebMCP(page)
      await open(page)
      const names = await page.evaluate(async () => {
        const tools = await window.app.createPageAgent().list()
        return tools.map(({ name }) => name)
      })
      expect(names).toEqual(ALL_TOOLS.filter((name) => name !== 'declared'))
    })
  })
}
