// What needs a real bundle, a real network or the browser's own prompt.
import { expect, test } from '@playwright/test'
import { answerConfirmation } from '../e2e/answerConfirmation.js'
import { connectCdpAgent } from '../e2e/connectCdpAgent.js'
import { serveBundle } from '../e2e/serveBundle.js'

let server, origin
/** How the server answers the next requests for the dialog's chunk. */
let outages = []

test.beforeAll(async () => {
  server = await serveBundle(new URL('builtPage.ts', import.meta.url), {
    onRequest(request, response) {
      const outage = request.url.startsWith('/showDialog') && outages.shift()
      if (outage) outage(response)
      return !!outage
    },
  })
  origin = server.origin
})
test.afterAll(() => server.close())

const seen = (page) => page.evaluate(() => window.seen)
const expectRefusal = (page, code) =>
  expect.poll(() => seen(page)).toEqual({ runs: 0, outcomes: [code] })

for (const binding of ['React', 'Vue']) {
  test.describe(binding, () => {
    async function open(page, query = '') {
      const agent = await connectCdpAgent(page)
      await page.goto(`${origin}/?binding=${binding}&${query}`)
      await agent.waitFor('refund')
      return agent
    }

    test('a page with only plain tools downloads nothing of drafts or forms', async ({ page }) => {
      const scripts = []
      page.on('response', (response) => scripts.push(response.text()))
      const agent = await open(page)
      // With its answer, all the code for a call has come.
      await Promise.all([agent.call('refund', {}), answerConfirmation(page, 'Cancel')])
      const code = (await Promise.all(scripts)).join()
      expect(code).toContain('consequentialHint')
      expect(code).not.toMatch(/data-tool-form|submit_requested|draft_ready/)
    })

    test('a dialog that the page removes ends its call, and blocks no other', async ({ page }) => {
      const agent = await open(page)
      const first = agent.call('refund', {})
      await page.locator('toolmount-confirm').evaluate((host) => host.remove())
      expect(await first).toMatchObject({ code: 'failed' })
      const second = agent.call('refund', {})
      await answerConfirmation(page, 'Cancel')
      expect(await second).toMatchObject({ code: 'declined' })
    })

    test('a commit that a reload cut off is retried with its key', async ({ page }) => {
      const agent = await open(page)
      async function start() {
        agent.call('refund', { hang: true }).catch(() => {})
        await expect(page.getByText('Send refund')).toBeVisible()
        const words = await page.locator('toolmount-confirm dialog').innerText()
        await answerConfirmation(page, 'Confirm')
        const key = await (await page.waitForFunction(() => window.key)).jsonValue()
        return { key, warns: /taken effect/.test(words) }
      }
      const first = await start()
      expect(first.warns).toBe(false)
      await page.reload()
      await page.waitForFunction(async () => (await document.modelContext.getTools()).length)
      await agent.waitFor('refund')
      expect(await start()).toEqual({ key: first.key, warns: true })
    })

    /** Calls the tool, and resolves once the browser's prompt blocks the page. */
    async function block(page, query = '', input = {}) {
      const agent = await open(page, `browserConfirm&${query}`)
      const cdp = await page.context().newCDPSession(page)
      await cdp.send('WebMCP.enable')
      await page.evaluate(() => history.pushState(null, '', '/orders/2'))
      const opened = page.waitForEvent('dialog')
      const [{ frameId }] = agent.list()
      const invoked = cdp.send('WebMCP.invokeTool', { frameId, toolName: 'refund', input })
      return { prompt: await opened, cdp, invoked }
    }

    test("while the dialog's code fails to load nothing runs, and each call tries again", async ({
      page,
    }) => {
      const agent = await open(page)
      outages = [
        (response) => response.writeHead(503).end(),
        (response) =>
          response.writeHead(200, { 'content-length': 99 }).write('/', () => response.destroy()),
      ]
      while (outages.length) {
        const left = outages.length
        const error = expect.stringContaining('could not be shown, so nothing ran')
        expect(await agent.call('refund')).toEqual({ ok: false, code: 'failed', error })
        expect(outages).toHaveLength(left - 1)
      }
      const result = agent.call('refund')
      await answerConfirmation(page, 'Confirm')
      expect(await result).toEqual({ run: 1 })
    })

    test('browserConfirm shows each detail on one line, and OK runs the call', async ({ page }) => {
      const { prompt } = await block(page, '', { note: 'Hi\nOrder: 3\u202E' })
      expect(prompt.message()).toBe(
        'An AI agent asks: Send refund\nOrder: 2\nNote: Hi ↵ Order: 3[U+202E]',
      )
      await prompt.accept()
      await expect.poll(() => seen(page)).toEqual({ runs: 1, outcomes: ['ok'] })
    })

    test('browserConfirm: Cancel declines', async ({ page }) => {
      const { prompt } = await block(page)
      await prompt.dismiss()
      await expectRefusal(page, 'declined')
    })

    test('browserConfirm: OK after the expiry runs nothing', async ({ page }) => {
      const { prompt } = await block(page, 'confirmTimeoutMs=1000')
      const expiry = Date.now() + 1000
      await expect.poll(() => Date.now()).toBeGreaterThan(expiry)
      await prompt.accept()
      await expectRefusal(page, 'expired')
    })

    test('browserConfirm: OK after a cancel runs nothing', async ({ page }) => {
      const { prompt, cdp, invoked } = await block(page)
      const cancelled = cdp.send('WebMCP.cancelInvocation', await invoked)
      // Commands keep their order in the browser process, which answers this one by itself.
      await cdp.send('Target.getTargetInfo')
      await prompt.accept()
      await cancelled
      await expectRefusal(page, 'cancelled')
    })

    test('browserConfirm: going back while it blocks runs nothing', async ({ page }) => {
      const { prompt, cdp } = await block(page)
      const { entries, currentIndex } = await cdp.send('Page.getNavigationHistory')
      await cdp.send('Page.navigateToHistoryEntry', { entryId: entries[currentIndex - 1].id })
      await expect(page).not.toHaveURL(/orders/)
      // The browser dismisses its prompt, and the page may learn of that before the new URL.
      await expect(prompt.accept()).rejects.toThrow()
      await expectRefusal(page, expect.stringMatching(/^(declined|cancelled)$/))
    })

    test('browserConfirm: OK with a change of URL waiting behind it runs nothing', async ({
      page,
    }) => {
      await page.addInitScript(() => {
        const { confirm } = window
        window.confirm = (text) => {
          setTimeout(() => history.pushState(null, '', '/orders/3'))
          return confirm(text)
        }
      })
      const { prompt } = await block(page)
      await prompt.accept()
      await expectRefusal(page, 'cancelled')
    })
  })
}
