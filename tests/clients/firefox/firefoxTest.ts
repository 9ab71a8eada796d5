import { test as base, expect } from '@playwright/test'
import { build } from 'esbuild'
import { fileURLToPath } from 'node:url'
import puppeteer from 'puppeteer-core'
import { findFirefox } from '../../../scripts/browser.js'
import { startDemo } from '../../e2e/startDemo.js'
import { polyfillScript } from '../../hosts/siteTest.js'

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL('agents.ts', import.meta.url))],
  conditions: ['@toolmount/source'],
  bundle: true,
  minify: true,
  write: false,
})

/** `tab` is a page in Firefox, with `@w3c/webmcp-polyfill` if the `polyfill` option says so. */
export const test = base.extend({
  polyfill: [false, { option: true }],
  /** Which of `agents.ts` makes the calls. */
  caller: ['page', { option: true }],
  site: ['desk', { option: true }],

  firefox: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for dependencies.
    async ({}, provide) => {
      const firefox = await puppeteer.launch({
        browser: 'firefox',
        executablePath: findFirefox(),
        defaultViewport: { width: 1280, height: 900 },
        // Only localhost is needed.
        extraPrefsFirefox: { 'network.dns.disabled': true },
        timeout: 90_000,
      })
      await provide(firefox)
      await firefox.close()
    },
    { scope: 'worker', timeout: 120_000 },
  ],

  async tab({ firefox, polyfill }, provide) {
    const context = await firefox.createBrowserContext()
    const tab = await context.newPage()
    const errors = []
    tab.on('pageerror', (error) => errors.push(error.message))
    if (polyfill) await tab.evaluateOnNewDocument(polyfillScript)
    await provide(tab)
    await context.close()
    expect(errors).toEqual([])
  },

  async demo({ site }, provide) {
    const demo = await startDemo(site)
    await provide(demo)
    await demo.close()
  },

  /** An agent in the demo's first page. `stop` aborts its latest call. */
  async agent({ demo, tab, polyfill, caller }, provide) {
    await tab.evaluateOnNewDocument(outputFiles[0].text)
    await tab.goto(demo.url)
    expect(await tab.evaluate(() => 'modelContext' in document)).toBe(polyfill)

    const names = () =>
      tab.evaluate(async (by) => (await agents[by].list()).map(({ name }) => name).sort(), caller)
    const callInPage = (by, name, input) => {
      window.latestCall = new AbortController()
      return agents[by]
        .call(name, input, { signal: latestCall.signal })
        .catch((error) => ({ rejected: error.name }))
    }
    await provide({
      names,
      waitFor: (name) => expect.poll(names).toContain(name),
      call: (name, input = {}) => tab.evaluate(callInPage, caller, name, input),
      stop: () => tab.evaluate(() => latestCall.abort()),
    })
  },
})

/** Runs the tests on each way in which an agent reaches a page in Firefox. */
export function eachWayIn(defineTests) {
  for (const [title, options] of Object.entries({
    'the page agent, with no WebMCP': { polyfill: false, caller: 'page' },
    'the page agent, beside the polyfill': { polyfill: true, caller: 'page' },
    'an agent on the polyfill': { polyfill: true, caller: 'host' },
  })) {
    test.describe(title, () => {
      test.use(options)
      defineTests()
    })
  }
}
