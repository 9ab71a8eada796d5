// What the inspector costs, as ratios measured in one run: `node packages/devtools/bench.js`.
/* global fixture */
import { cpus } from 'node:os'
import { chromium } from 'playwright'
import { launchOptions } from '../../scripts/browser.js'
import { servePage } from './test/servePage.js'

const ROUNDS = 15
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

const server = await servePage()
const browser = await chromium.launch(launchOptions({ webmcp: false }))

const ownWords = (n) => [7, 11, 13, 17].map((prime) => `word${(n * prime) % 9973}`).join(' ')
/** Nearly alike, which is the hard case for the search for near duplicates. */
const template = (n) => `Read the details of item ${n} on screen.`

async function openPage(tools, describe = ownWords) {
  const page = await browser.newPage()
  await page.goto(server.origin)
  const descriptions = Array.from({ length: tools }, (_, n) => describe(n))
  await page.evaluate((descriptions) => {
    for (const [n, description] of descriptions.entries()) {
      const properties = { text: { type: 'string', description: 'Any text.' } }
      fixture.add(`get_item_${n}`, { description, inputSchema: { properties } })
    }
    window.unmount = fixture.mountDevtools()
  }, descriptions)
  return page
}

/** Makes calls with distinct arguments, and gives the milliseconds that they took. */
const call = (page, count, chars = 100) =>
  page.evaluate(
    async ([count, chars]) => {
      const start = performance.now()
      for (let n = 0; n < count; n++) {
        await fixture.call('get_item_0', { text: `${n}`.padEnd(chars, 'x') })
      }
      return performance.now() - start
    },
    [count, chars],
  )

/** The script and layout time that a click causes, without the idle wait for the frame. */
const click = (page, id) =>
  page.evaluate(async (id) => {
    const { shadowRoot } = document.querySelector('toolmount-devtools')
    const frame = () => new Promise(requestAnimationFrame)
    const beforeDrawing = frame().then(() => performance.now())
    const start = performance.now()
    shadowRoot.getElementById(id).click()
    const afterDrawing = frame()
    await Promise.resolve()
    const handling = performance.now() - start
    await afterDrawing
    document.body.getBoundingClientRect()
    return handling + performance.now() - (await beforeDrawing)
  }, id)

async function timeViews(page) {
  const times = { launcher: [], 'tab-Calls': [], 'tab-Checks': [], 'tab-Tools': [], close: [] }
  for (let round = 0; round < ROUNDS; round++) {
    for (const id in times) times[id].push(await click(page, id))
  }
  return Object.fromEntries(Object.entries(times).map(([id, each]) => [id, median(each)]))
}

async function heap(page) {
  const session = await page.context().newCDPSession(page)
  await session.send('HeapProfiler.collectGarbage')
  // Long strings can live outside the JavaScript heap.
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage')
  return (usedSize + backingStorageSize) / 1e6
}

function report(what, measured, baseline, unit) {
  const figures = `${measured.toFixed(1)} / ${baseline.toFixed(1)} ${unit}`
  console.log(`${(measured / baseline).toFixed(2).padStart(6)}x  ${what} (${figures})`)
}

try {
  console.log(`Chromium ${browser.version()}, ${cpus().length} x ${cpus()[0].model}`)
  const small = await openPage(25)
  const [mounted, bare] = [[], []]
  for (let round = 0; round < ROUNDS; round++) {
    await small.evaluate(() => window.unmount())
    bare.push(await call(small, 2_000))
    await small.evaluate(() => void (window.unmount = fixture.mountDevtools()))
    mounted.push(await call(small, 2_000))
  }
  report('a call, closed inspector / none', median(mounted) / 2, median(bare) / 2, 'µs')

  const large = await openPage(1_000)
  await call(large, 2_000)
  const early = await heap(large)
  await call(large, 98_000)
  report('heap, 100,000 calls / 2,000', await heap(large), early, 'MB')

  const [few, many] = [await timeViews(small), await timeViews(large)]
  for (const id of ['launcher', 'tab-Tools', 'tab-Calls', 'tab-Checks']) {
    report(`${id}, 1,000 tools and 100,000 calls / 25 and 2,000`, many[id], few[id], 'ms')
  }

  const before = await heap(large)
  await call(large, 1_000, 1_000_000)
  report('heap, after / before 1,000 calls of 1 MB', await heap(large), before, 'MB')

  for (const [kind, describe] of Object.entries({ 'own words': ownWords, template })) {
    const fewer = await timeViews(await openPage(1_000, describe))
    const more = await timeViews(await openPage(4_000, describe))
    report(
      `tab-Checks, 4,000 tools / 1,000, ${kind}`,
      more['tab-Checks'],
      fewer['tab-Checks'],
      'ms',
    )
  }
} finally {
  await browser.close()
  server.close()
}
